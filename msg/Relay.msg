# A line to or from the automatic navigator. DDS would still deliver it after an outage of any
# length, so it says which life of the navigator it belongs to, and how old it is.
string instance         # the navigator's, which changes whenever its link breaks
float64 steady_time     # of the navigator's latest heartbeat, when the line was sent to it
string text

# Each node sends one four times a second.
string node
string instance         # changes when the node restarts
string[] hears          # the instances whose heartbeats this node receives
float64 steady_time     # on the sender's monotonic clock
float64 wall_time       # on its system clock, for `mfd doctor`

# One event of a study's trial. A start also begins a new run of utterances.
string START="start"
string NOTE="note"
string END="end"

std_msgs/Header header
string event
string participant      # a code, not a name
string condition
string notes
float32 minutes         # the time allowed; 0 for no limit
bool reset_robot        # the simulated robot goes back to where it started

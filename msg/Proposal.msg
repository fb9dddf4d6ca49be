# What the automatic manager would say, when a wizard is in charge.
std_msgs/Header header
string run
string id               # unique within the run
uint64 about            # the latest utterance that the manager had heard
Line[] lines

# The situation that the dialogue takes place in.
std_msgs/Header header
Estimate style
Estimate place
Estimate activity
Estimate relation
string[] modalities     # which of text, audio and video the estimate rests on

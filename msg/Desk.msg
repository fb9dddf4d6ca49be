# Who is in charge of the manager's lines, and what waits for the wizard.
std_msgs/Header header
string mode             # auto, assisted or wizard
Proposal[] waiting

# What became of a Proposal.
string ACCEPTED="accepted"
string EDITED="edited"
string REJECTED="rejected"
string OVERTAKEN="overtaken"  # by a stop, an order of the wizard's own or a change of mode

std_msgs/Header header
string run
string proposal
string verdict
Line[] lines            # what was said

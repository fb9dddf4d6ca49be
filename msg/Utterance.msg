# One utterance, in the single order that the floors node gives to all four streams.
string COMMANDER="CMD"
string TO_COMMANDER="DM->CMD"
string TO_NAVIGATOR="DM->RN"
string NAVIGATOR="RN"

std_msgs/Header header  # when the floors node received it
string run              # changes with each trial, and when the floors node restarts
uint64 id               # 1, 2, 3, ... within a run
string stream
string text
float32 confidence 1.0  # that these are the words that were spoken

# Only for the manager's own lines, whose links are known:
uint64 key              # the manager's number for the line; 0 on other lines
uint64 antecedent       # 0 when the line opens a transaction unit
string relation

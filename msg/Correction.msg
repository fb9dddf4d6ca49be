# An utterance's structure as a person gives it. The latest one for an utterance counts.
std_msgs/Header header  # when it was given
string run
uint64 id               # the utterance's
uint64 unit             # 0 for off the task
uint64 antecedent       # 0 for none
bool spans_run
string relation         # empty for none

# Where one utterance stands in the dialogue.
std_msgs/Header header  # the utterance's
string run
uint64 id               # the utterance's
uint64 unit             # its transaction unit; 0 when it is off the task
uint64 antecedent       # the id that it links to; 0 for none
bool spans_run          # SCOUT's *: it links to the whole run of talk that ends at the antecedent
string relation         # a SCOUT label; empty for none
float32 unit_confidence
float32 antecedent_confidence
float32 relation_confidence

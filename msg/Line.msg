# A line that the manager wants said.
int64 PREVIOUS_LINE=-1

uint64 key              # comes back in the Utterance
string stream
string text
int64 antecedent        # an utterance's id, 0 for none, or the PREVIOUS_LINE on this stream
string relation

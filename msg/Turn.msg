# What the manager says in answer to one event, and how things stand afterwards.
string run
Line[] lines
uint64 last_key         # of the latest line, in this turn or an earlier one
uint64 heard            # the id of the latest commander utterance that has been dealt with
bool busy               # an order is under way
uint32 listeners        # subscriptions to `utterances` and `dm/to_commander` when the run began

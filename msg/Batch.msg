# The next events of a replay, in the bag's order. The manager answers each batch with a BatchDone.
uint8 ODOMETRY=0
uint8 SCAN=1
uint8 UTTERANCE=2       # the next one on the utterances topic; it has no data here
uint8 SETTINGS=3        # as JSON; they start a new bag
uint8 SITUATION=4
uint8 MOUNT=5

uint8[] kinds
int64[] times           # on the bag's clock, in nanoseconds
uint32[] sizes
uint8[] data            # the events' serialised messages, end to end

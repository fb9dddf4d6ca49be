# What the manager proposed during one Batch.
Proposal[] proposals
uint32[] events         # for each proposal, the position of the event that gave rise to it

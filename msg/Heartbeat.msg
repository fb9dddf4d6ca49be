# Each node sends one four times a second.
string node
string instance         # changes when the node restarts
string[] hears          # the instances whose heartbeats this node receives

# A label, and the probability that it is right.
string label
float32 confidence

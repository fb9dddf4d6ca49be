"""What kind of talk it is, where, during what, and between whom."""

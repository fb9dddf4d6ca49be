"""The dialogue manager: events in, lines out, with no clock or I/O of its own."""

"""`mfd bench`: every feature, timed beside its peer or its floor."""

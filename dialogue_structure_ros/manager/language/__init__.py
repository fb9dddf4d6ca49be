"""What the commander and the navigator mean. Nothing here knows the dialogue so far."""

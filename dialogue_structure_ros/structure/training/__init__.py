"""Training, the only part of the parser that imports torch."""

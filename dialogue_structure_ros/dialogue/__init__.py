"""Utterances, floors, the relation scheme and transcript files."""

"""Heats and a final. `tournament` is all that the lobby sees, and `bracket` is the pure part."""

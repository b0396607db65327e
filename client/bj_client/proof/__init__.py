"""Proving each deal fair: `tracker` notes what the server promised, and `check` holds the proof against it."""

"""Proving each deal fair: `witness` notes what the server promised, and `check` holds the proof against it."""

"""Where chips are kept. `interface` is all that the rest of the server knows; the others are SQLite."""

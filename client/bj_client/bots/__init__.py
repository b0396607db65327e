"""Players that need no person: `strategies` chooses a move, and `bot` plays it at a table."""

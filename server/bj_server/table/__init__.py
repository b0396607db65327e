"""One table. `table` is all that the rest of the server sees of it."""

"""Where chips are kept. `interface` is all that the tables and accounts know of it."""

"""One table, alive: `room` takes requests, `croupier` moves the round on, and `table` tells everyone."""

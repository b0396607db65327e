"""The rules of blackjack, with no I/O, clock or network. `game` is where to start reading."""

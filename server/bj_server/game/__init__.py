"""The rules of blackjack as a state machine, with no I/O. Time and randomness are passed in."""

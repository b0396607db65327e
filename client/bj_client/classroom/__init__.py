"""The `pot` game as a first course teaches it: one player, one dealer, `input()` and `print()`, and no network."""

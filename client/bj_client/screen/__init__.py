"""The full screen: `updates` and `keys` change a `Model`, `paint` makes lines of it, and `terminal` shows them."""

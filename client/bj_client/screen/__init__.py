"""The full screen: `front_end` and `keys` change a `Model`, `paint` makes lines of it, and `terminal` shows them."""

"""The full-screen client. `feed` and `keys` change a `Model`, `paint` turns it into lines, and `shell` shows them."""

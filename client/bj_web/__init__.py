"""The page for phones and browsers: static files that the server hands out. `main.js` is where it starts."""

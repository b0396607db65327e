"""Talking to a server. `connection` is the typed client that bots and front ends use."""

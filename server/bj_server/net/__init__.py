"""The server's sockets: who is let in, how requests are read, and how frames go out."""

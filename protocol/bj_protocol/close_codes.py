"""The WebSocket close codes with which the server ends a connection."""

CLOSE_SHUTDOWN = 1001
CLOSE_POLICY = 1008
CLOSE_TAKEN_OVER = 4000
CLOSE_REVOKED = 4001

"""How frames leave the server: a table writes to its sockets, and never waits for one."""

from collections import defaultdict
from functools import lru_cache

from websockets.protocol import OPEN

from bj_server.net.socket import Socket

_MOST_PIECES_IN_A_WRITE = 48


class Outbox:
    """Holds frames to the end of the event loop's turn, so that each socket's share one system call."""

    def __init__(self) -> None:
        self._unwritten: defaultdict[Socket, list[bytes]] = defaultdict(list)

    def put(self, socket: Socket, shared: bytes, own: bytes) -> None:
        """Send `shared + own` as a text frame, if the socket is still open when its turn comes."""
        unwritten = self._unwritten
        if not unwritten:
            socket.loop.call_soon(self._write)
        pieces = unwritten[socket]
        pieces += (_text_header(len(shared) + len(own)), shared, own)
        if len(pieces) >= _MOST_PIECES_IN_A_WRITE:
            self._write()

    def _write(self) -> None:
        for socket, pieces in self._unwritten.items():
            if socket.protocol.state is OPEN and not socket.transport.is_closing():
                socket.transport.write(b"".join(pieces))
        self._unwritten.clear()


@lru_cache(maxsize=4096)
def _text_header(size: int) -> bytes:
    """Return what goes before a payload. A server masks nothing and ours compresses nothing (RFC 6455, 5.2)."""
    if size < 126:
        return bytes((0x81, size))
    return b"\x81\x7e" + size.to_bytes(2) if size < 2**16 else b"\x81\x7f" + size.to_bytes(8)

"""How frames leave the server: a table writes to its sockets, and never waits for one."""

import asyncio
from functools import lru_cache
from typing import Any, Protocol

from websockets.asyncio.server import ServerConnection
from websockets.protocol import OPEN

_MOST_PIECES_IN_A_WRITE = 48


class SocketCounter(Protocol):
    """Whoever counts the sockets."""

    def arrive(self, socket: "Socket") -> None:
        """Note a new one."""

    def depart(self, socket: "Socket") -> None:
        """Note one that is gone."""


class Outbox:
    """Holds frames to the end of the event loop's turn, so that each socket's share one system call."""

    def __init__(self) -> None:
        self._unwritten: dict[Socket, list[bytes]] = {}

    def put(self, socket: "Socket", shared: bytes, own: bytes) -> None:
        """Send `shared + own` as a text frame, if the socket is still open when its turn comes."""
        unwritten = self._unwritten
        if not unwritten:
            socket.loop.call_soon(self._write)
        pieces = unwritten.setdefault(socket, [])
        pieces += (_text_header(len(shared) + len(own)), shared, own)
        if len(pieces) >= _MOST_PIECES_IN_A_WRITE:
            self._write()

    def _write(self) -> None:
        for socket, pieces in self._unwritten.items():
            if socket.protocol.state is OPEN and not socket.transport.is_closing():
                socket.transport.write(b"".join(pieces))
        self._unwritten.clear()


class Socket(ServerConnection):
    """A connection that is counted at the admission, and cut when its reader stops."""

    def __init__(self, admission: SocketCounter, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.address = ""
        self._counter = admission

    def forget_handshake(self) -> None:
        """Let go of the HTTP headers, which would be a good part of what a connection weighs."""
        for message in (self.request, self.response):
            if message:
                message.headers.clear()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Have the socket counted."""
        super().connection_made(transport)
        self._counter.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        """Have the socket no longer counted."""
        self._counter.depart(self)
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        """The write buffer is past its cap. A table never waits for one reader, so this one is dropped."""
        self.transport.abort()

    def resume_writing(self) -> None:
        """Writing is never paused."""


@lru_cache(maxsize=4096)
def _text_header(size: int) -> bytes:
    """Return what goes before a payload. A server masks nothing and ours compresses nothing (RFC 6455, 5.2)."""
    if size < 126:
        return bytes((0x81, size))
    return b"\x81\x7e" + size.to_bytes(2) if size < 2**16 else b"\x81\x7f" + size.to_bytes(8)

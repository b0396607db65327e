"""One WebSocket, made unable to hold the others up: not by sending too much, and not by reading too little."""

import asyncio
import ssl
from asyncio.sslproto import SSLProtocol
from typing import Any, Protocol

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode
from websockets.protocol import CLOSED, OPEN

PING_SECONDS = 20
_BYTES_READ_AT_ONCE = 256  # More than any move, and too few to hold much work.
_BYTES_READ_IN_A_TURN = 1024
_LARGEST_BACKLOG = 1024 * 1024


class SocketCounter(Protocol):
    """Whoever counts the sockets, and paces their turns."""

    def arrive(self, socket: "Socket", transport: asyncio.BaseTransport) -> None:
        """Note a new TCP connection."""

    def depart(self, socket: "Socket") -> None:
        """Note one that is gone."""

    def seconds_between_turns(self) -> float:
        """Return how long an address's next piece of work should wait."""


class Socket(ServerConnection):
    """`turns` is shared by all the sockets from its `address`, which queue on it for anything but a move."""

    # Without these, the instance's dict doubles in size.
    __slots__ = ("_backlog", "_counter", "_next_ping", "_owes_pong", "_reading", "address", "turns")
    turns: asyncio.Lock

    def __init__(self, counter: SocketCounter, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.address = ""
        self._counter = counter
        self._backlog = b""
        self._reading: asyncio.Task[None] | None = None
        self._next_ping: asyncio.TimerHandle | None = None
        self._owes_pong = False
        del self.drain_waiters  # Writing is never paused, and an empty deque is large.

    async def take_turn(self) -> None:
        """Wait until the address's earlier work is done, and the event loop has served everyone else in between."""
        async with self.turns:
            await asyncio.sleep(self._counter.seconds_between_turns())

    def forget_handshake(self) -> None:
        """Let go of the HTTP headers, which would be a good part of what a connection weighs."""
        for message in (self.request, self.response):
            if message:
                message.headers.clear()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Have the socket counted."""
        super().connection_made(transport)
        self._counter.arrive(self, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        """Have the socket no longer counted."""
        self._counter.depart(self)
        if self._next_ping:
            self._next_ping.cancel()
        super().connection_lost(exc)

    def start_keepalive(self) -> None:
        """Ping from a timer. The library's own way takes a task, which is a tenth of what a player weighs."""
        self._next_ping = self.loop.call_later(PING_SECONDS, self._ping)

    def acknowledge_pings(self, data: bytes) -> None:
        """Note that the client is still there."""
        self._owes_pong = False

    def data_received(self, data: bytes) -> None:
        """Read a few bytes at once, and more than that in turns."""
        if len(data) <= _BYTES_READ_AT_ONCE and not self._reading:
            super().data_received(data)
        elif len(self._backlog) > _LARGEST_BACKLOG:
            self.transport.abort()
        else:
            self._backlog += data
            self.transport.pause_reading()
            self._reading = self._reading or self.loop.create_task(self._read_backlog())

    def pause_writing(self) -> None:
        """The write buffer is past its cap. A table never waits for one reader, so this one is dropped."""
        self.transport.abort()

    def resume_writing(self) -> None:
        """Writing is never paused."""

    def _ping(self) -> None:
        """A socket that is closing cannot be pinged, so it too is cut if it is still here the next time."""
        if self._owes_pong:
            self.protocol.fail(CloseCode.INTERNAL_ERROR, "keepalive ping timeout")
            self.send_data()
            self.transport.abort()
            return
        if self.protocol.state is OPEN:
            self.protocol.send_ping(b"")
            self.send_data()
        self._owes_pong = True
        self.start_keepalive()

    async def _read_backlog(self) -> None:
        while self._backlog:
            await self.take_turn()
            if self.protocol.state is CLOSED or self.protocol.reader.eof:
                return
            piece, self._backlog = self._backlog[:_BYTES_READ_IN_A_TURN], self._backlog[_BYTES_READ_IN_A_TURN:]
            super().data_received(piece)
        self._reading = None
        if not (self.recv_messages.paused or self.transport.is_closing()):
            self.transport.resume_reading()


class TlsLayer(SSLProtocol):
    """TLS under a socket. The event loop's own would hide the socket, uncounted, until its handshake was done."""

    def __init__(self, socket: Socket, counter: SocketCounter, context: ssl.SSLContext, seconds: float) -> None:
        super().__init__(socket.loop, socket, context, None, server_side=True, ssl_handshake_timeout=seconds)  # type: ignore[arg-type]
        self._socket, self._counter = socket, counter

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Start the handshake, and have the socket counted."""
        super().connection_made(transport)
        self._counter.arrive(self._socket, transport)

    def connection_lost(self, exc: BaseException | None) -> None:
        """Have the socket no longer counted."""
        self._counter.depart(self._socket)
        super().connection_lost(exc)

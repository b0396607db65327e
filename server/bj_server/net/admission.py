"""What happens before a connection can speak: its address, the count of connections, and `/healthz`."""

import asyncio
import ipaddress
import re
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import cast

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from bj_server.config import Config
from bj_server.ledger.interface import Ledger
from bj_server.net.socket import Socket

_IPV6_SITE_BITS = 64
_SECONDS_FOR_THE_LEDGER = 0.002


@dataclass(slots=True)
class _Address:
    sockets: int = 0
    turns: asyncio.Lock = field(default_factory=asyncio.Lock)


class Admission:
    """Counts connections, in all and by address, and turns away those past a limit."""

    def __init__(self, config: Config, ledger: Ledger) -> None:
        self.sockets: dict[Socket, asyncio.Transport] = {}
        self._limits, self._ledger = config.limits, ledger
        self._proxies = [ipaddress.ip_network(proxy) for proxy in config.trusted_proxies]
        self._addresses: dict[str, _Address] = {}
        self._proxies_turns = asyncio.Lock()

    def arrive(self, socket: Socket, transport: asyncio.BaseTransport) -> None:
        """Count a new TCP connection, once. A proxy's is counted later, under the address that it forwards."""
        if socket in self.sockets or socket.address:
            return
        peer = (transport.get_extra_info("peername") or ["unknown"])[0]
        self.sockets[socket], socket.turns = cast(asyncio.Transport, transport), self._proxies_turns
        # Up to twice the limit, there is a refusal with words. Past that, even a handshake is too much.
        if not self._is_proxy(peer) and self._count(socket, peer) > 2 * self._limits.connections_per_address:
            self.sockets[socket].abort()

    def depart(self, socket: Socket) -> None:
        """Stop counting a connection."""
        if self.sockets.pop(socket, None) and socket.address:
            self._addresses[socket.address].sockets -= 1
            if not self._addresses[socket.address].sockets:
                del self._addresses[socket.address]

    def seconds_between_turns(self) -> float:
        """Leave gaps while the ledger's thread has work: an event loop that never rests keeps the interpreter from it."""
        return _SECONDS_FOR_THE_LEDGER if self._ledger.is_busy else 0

    def screen(self, socket: ServerConnection, request: Request) -> Response | None:
        """Answer an HTTP request, or return None to let its WebSocket handshake go on."""
        assert isinstance(socket, Socket)
        if request.path.partition("?")[0].endswith("/healthz"):
            is_well = self._ledger.is_writable
            return socket.respond(
                HTTPStatus(200 if is_well else 503), "ok\n" if is_well else "The ledger cannot be written.\n"
            )
        if socket not in self.sockets or len(self.sockets) > self._limits.connections:
            return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n")
        if not socket.address:
            self._count(socket, self._forwarded_for(request) or socket.remote_address[0])
        if self._addresses[socket.address].sockets > self._limits.connections_per_address:
            return socket.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from your address.\n")
        return None

    def _count(self, socket: Socket, peer: str) -> int:
        """Count a socket under its address, and return how many that has now."""
        parsed = _parse(peer)
        if isinstance(parsed, ipaddress.IPv6Address):  # One subscriber has a whole block of these.
            socket.address = str(ipaddress.IPv6Network((int(parsed), _IPV6_SITE_BITS), strict=False))
        else:
            socket.address = str(parsed or "unknown")
        address = self._addresses.setdefault(socket.address, _Address())
        address.sockets += 1
        socket.turns = address.turns
        return address.sockets

    def _forwarded_for(self, request: Request) -> str | None:
        """Return the last address that no trusted proxy has: those before it are the client's own claims."""
        hops = [hop.strip() for header in request.headers.get_all("X-Forwarded-For") for hop in header.split(",")]
        return next((hop for hop in reversed(hops) if not self._is_proxy(hop)), None)

    def _is_proxy(self, peer: str) -> bool:
        address = _parse(peer) if self._proxies else None
        return address is not None and any(address in proxy for proxy in self._proxies)


def _parse(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """Read an address. Some proxies add the port, as in `192.0.2.1:5678` and `[2001:db8::1]:5678`."""
    try:
        address = ipaddress.ip_address(re.sub(r"^(?:\[(.*)\]|([\d.]+))(?::\d+)?$", r"\1\2", text))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address

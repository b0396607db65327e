"""What happens before a connection can speak: its address, the count of connections, and `/healthz`."""

import ipaddress
from collections import Counter
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from bj_server.config import Config
from bj_server.net.outbox import Socket

_IPV6_SITE_BITS = 64


class Admission:
    """Counts connections, in all and by address, and turns away those past a limit."""

    def __init__(self, config: Config) -> None:
        self.sockets: set[Socket] = set()
        self._limits = config.limits
        self._proxies = [ipaddress.ip_network(proxy) for proxy in config.trusted_proxies]
        self._by_address: Counter[str] = Counter()

    def arrive(self, socket: Socket) -> None:
        """Count a new TCP connection. A proxy's is counted later, under the address that it forwards."""
        peer = (socket.remote_address or ["unknown"])[0]
        self.sockets.add(socket)
        if not self._is_proxy(peer):
            self._count(socket, peer)
        # Up to twice the limit, there is a refusal with words. Past that, even a handshake is too much.
        if self._by_address[socket.address] > 2 * self._limits.connections_per_address:
            socket.transport.abort()

    def depart(self, socket: Socket) -> None:
        """Stop counting a connection."""
        self.sockets.discard(socket)
        if socket.address:
            self._by_address[socket.address] -= 1
            if not self._by_address[socket.address]:
                del self._by_address[socket.address]

    def screen(self, socket: ServerConnection, request: Request) -> Response | None:
        """Answer an HTTP request, or return None to let its WebSocket handshake go on."""
        assert isinstance(socket, Socket)
        if request.path.partition("?")[0].endswith("/healthz"):
            return socket.respond(HTTPStatus.OK, "ok\n")
        if not socket.address and socket in self.sockets:
            self._count(socket, self._forwarded_for(request) or socket.remote_address[0])
        if len(self.sockets) > self._limits.connections:
            return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n")
        if self._by_address[socket.address] > self._limits.connections_per_address:
            return socket.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from your address.\n")
        return None

    def _count(self, socket: Socket, peer: str) -> None:
        address = _parse(peer)
        if isinstance(address, ipaddress.IPv6Address):  # One subscriber has a whole block of these.
            socket.address = str(ipaddress.IPv6Network((int(address), _IPV6_SITE_BITS), strict=False))
        else:
            socket.address = str(address or "unknown")
        self._by_address[socket.address] += 1

    def _forwarded_for(self, request: Request) -> str | None:
        """Return the last address that no trusted proxy has: those before it are the client's own claims."""
        hops = [hop.strip() for header in request.headers.get_all("X-Forwarded-For") for hop in header.split(",")]
        return next((hop for hop in reversed(hops) if not self._is_proxy(hop)), None)

    def _is_proxy(self, peer: str) -> bool:
        address = _parse(peer) if self._proxies else None
        return address is not None and any(address in proxy for proxy in self._proxies)


def _parse(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address

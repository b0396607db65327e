"""What the server prints as it starts: where it is, and what players type."""

import ipaddress

import ifaddr

from bj_protocol import DEFAULT_PORT
from bj_server.app import Server, url_of
from bj_server.config import Config

_TABLES_NAMED = 6


def banner(server: Server, config: Config) -> str:
    """Return the lines for the host to read."""
    names = [table.name for table in config.tables]
    more = f" and {len(names) - _TABLES_NAMED} more" if len(names) > _TABLES_NAMED else ""
    lines = [
        f"Listening on {server.url}",
        f"Tables: {', '.join(names[:_TABLES_NAMED]) or 'none'}{more}",
        f"Ledger: {config.db}",
    ]
    hosts = _lan_addresses() if config.host in ("0.0.0.0", "::") else [config.host]
    lines += [f"To join, players type: {_join_command(host, server.port, config)}" for host in hosts]
    if config.host in ("localhost", "::1") or config.host.startswith("127."):
        lines.append("Only this machine can join. To let others in, start with --host 0.0.0.0")
    return "\n".join(lines)


def _join_command(host: str, port: int, config: Config) -> str:
    address = url_of(host, port, secure=bool(config.tls_cert)).removeprefix("ws://")
    address = address if config.tls_cert else address.removesuffix(f":{DEFAULT_PORT}")
    return f"bj-client {address}" + (" --password PASSWORD" if config.password else "")


def _lan_addresses() -> list[str]:
    """Return this machine's own IPv4 addresses, read from its interfaces."""
    own = [ipaddress.ip_address(ip.ip) for nic in ifaddr.get_adapters() for ip in nic.ips if isinstance(ip.ip, str)]
    return [str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)] or ["127.0.0.1"]

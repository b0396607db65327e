"""What the server prints as it starts: where it is, and what players type."""

import ipaddress

import ifaddr

from bj_game.rules import resolve_rules
from bj_protocol import DEFAULT_PORT
from bj_server.app import Server, url_of
from bj_server.config import Config

_TABLES_NAMED = 6
_EVERYWHERE = {"0.0.0.0": 4, "::": 6}


def banner(server: Server, config: Config) -> str:
    """Return the lines for the host to read."""
    names = [table.name for table in config.tables]
    more = f" and {len(names) - _TABLES_NAMED} more" if len(names) > _TABLES_NAMED else ""
    lines = [
        f"Listening on {server.url}",
        f"Tables: {', '.join(names[:_TABLES_NAMED]) or 'none'}{more}",
        f"Ledger: {config.db}",
    ]
    hosts = _lan_addresses(_EVERYWHERE[config.host]) if config.host in _EVERYWHERE else [config.host]
    lines += [f"To join, players type: {_join_command(host, server.port, config)}" for host in hosts]
    if config.host in ("localhost", "::1") or config.host.startswith("127."):
        lines.append("Only this machine can join. To let others in, start with --host 0.0.0.0")
    if any(t.seats > 1 and not t.practice_cash and resolve_rules(t.rules).dealer == "chase" for t in config.tables):
        lines.append("A team can win chips at will from a dealer who chases. Consider the rule dealer=chase-smart.")
    return "\n".join(lines)


def _join_command(host: str, port: int, config: Config) -> str:
    address = url_of(host, port, secure=bool(config.tls_cert)).removeprefix("ws://")
    address = address if config.tls_cert else address.removesuffix(f":{DEFAULT_PORT}")
    return f"bj-client {address}" + (" --password PASSWORD" if config.password else "")


def _lan_addresses(version: int) -> list[str]:
    """Return this machine's own addresses of one IP version, read from its interfaces."""
    found = [ip.ip if isinstance(ip.ip, str) else ip.ip[0] for nic in ifaddr.get_adapters() for ip in nic.ips]
    own = [ip for ip in map(ipaddress.ip_address, found) if ip.version == version]
    return [str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)] or [{4: "127.0.0.1", 6: "::1"}[version]]

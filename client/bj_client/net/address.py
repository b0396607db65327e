"""A server's address, as people type it."""

import re
from urllib.parse import urlsplit

from bj_game.text import quote
from bj_protocol import DEFAULT_PORT
from bj_protocol.command_line import UsageError

THIS_MACHINE = "127.0.0.1"

# Stated here, since `urlsplit` passes over a login, and over anything beside a bracketed host.
_HOST_AND_PORT = re.compile(r"(\[[\w.:%-]+\]|[\w.%-]+)(:\d*)?")


def server_url(address: str) -> str:
    """Turn `host`, `host:port` or a `ws://` or `wss://` URL into a URL."""
    text = address.strip()
    is_url = "://" in text
    if not is_url and text.count(":") > 1 and not text.startswith("["):
        text = f"[{text}]"
    try:
        parts = urlsplit(text if is_url else f"ws://{text}")
        port = parts.port
        is_sound = parts.scheme in ("ws", "wss") and _HOST_AND_PORT.fullmatch(parts.netloc) and port != 0
    except ValueError:
        is_sound = False
    if not is_sound or parts.fragment or " " in text or not text.isprintable():
        raise UsageError(f"{quote(address)} is not an address. Write host, host:port, or a ws:// or wss:// URL.")
    if not is_url and port is None:
        parts = parts._replace(netloc=f"{parts.netloc.rstrip(':')}:{DEFAULT_PORT}")
    return parts.geturl()


def place_of(url: str) -> str:
    """Return a form of `url` in which two spellings of one address are equal."""
    parts = urlsplit(url)
    host = THIS_MACHINE if parts.hostname in ("localhost", "::1") else parts.hostname
    port = parts.port or (443 if parts.scheme == "wss" else 80)
    return f"{parts.scheme}://{host}:{port}{parts.path.rstrip('/')}"

"""Clients of a blackjack server. `connect` gives bots and front ends a typed async `Connection`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bj_client.net.connection import Connection, ConnectionLost, State, Verdict, connect

__all__ = ["Connection", "ConnectionLost", "State", "Verdict", "connect"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `bj-client` can paint its screen before the network code has loaded.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from bj_client.net import connection

    return getattr(connection, name)

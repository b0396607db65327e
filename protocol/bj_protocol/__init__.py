"""The wire between the server and its clients: requests, replies, states, settings and records."""

from bj_game.cards import Card
from bj_game.errors import Refusal
from bj_game.hand import BlackjackHand

__all__ = ["BlackjackHand", "Card", "Refusal"]

PROTOCOL_VERSION = 1
DEFAULT_PORT = 8765

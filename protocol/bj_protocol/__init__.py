"""What the server and its clients share: cards, money, rules, messages and the proof of a fair deal."""

from bj_game.cards import Card
from bj_game.errors import Refusal
from bj_game.hand import BlackjackHand

__all__ = ["BlackjackHand", "Card", "Refusal"]

PROTOCOL_VERSION = 1
DEFAULT_PORT = 8765

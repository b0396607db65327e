"""What the server and its clients share: cards, money, rules, messages and the proof of a fair deal."""

from bj_protocol.cards import Card
from bj_protocol.errors import Refusal
from bj_protocol.hand import BlackjackHand

__all__ = ["BlackjackHand", "Card", "Refusal"]

PROTOCOL_VERSION = 1
DEFAULT_PORT = 8765

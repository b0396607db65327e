"""Cards, their names on the wire, and the many ways that people type them."""

import re
from dataclasses import dataclass, field

from bj_game.errors import Refusal
from bj_game.text import quote

VALUES = ("Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King")
SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")

_FROM_NAME = "(in the name)"
_POINTS = {value: min(place, 10) for place, value in enumerate(VALUES, 1)}
_RANKS = {"1": "A", "T": "10", "11": "J", "12": "Q", "13": "K"}
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


@dataclass(frozen=True, slots=True)
class Card:
    """A value and a suit. Any two strings make a card, and one string is read as a name such as `AS`."""

    value: str
    suit: str = _FROM_NAME
    short: str = field(init=False, repr=False, compare=False)
    """The name on the wire, such as `AS` or `10H`."""
    points: int = field(init=False, repr=False, compare=False)
    """1 for an ace, 10 for a face, and 0 for a value that blackjack does not know."""

    def __post_init__(self) -> None:
        if self.suit is _FROM_NAME:
            named = parse_card(str(self.value))
            object.__setattr__(self, "value", named.value)
            object.__setattr__(self, "suit", named.suit)
        rank = self.value if self.value.isdigit() else self.value[:1]
        object.__setattr__(self, "short", (rank + self.suit[:1]).upper())
        object.__setattr__(self, "points", _POINTS.get(self.value.capitalize(), 0))

    def __str__(self) -> str:
        return f"{self.value} of {self.suit}"


FULL_DECK = tuple(Card(value, suit) for suit in SUITS for value in VALUES)
"""The 52 cards, in the order that the proof of a deal counts them."""

CARDS = {card.short: card for card in FULL_DECK}


def parse_card(typed: str, default_suit: str = "") -> Card:
    """Read one card, such as `AS`, `th`, `11D` or `Q♥`. With a `default_suit`, a rank is enough."""
    text = typed.strip().upper().translate(_SUIT_SYMBOLS)
    rank, suit = (text[:-1], text[-1]) if text.endswith(tuple("CDHS")) else (text, default_suit)
    card = CARDS.get(_RANKS.get(rank, rank) + suit)
    if card is None:
        advice = "Give each card's rank, like A 10 6" if default_suit else "Write rank then suit, like AS, 10H or JD"
        raise Refusal("bad_deck", f"{quote(typed)} is not a card. {advice}.")
    return card


def parse_cards(typed: str, default_suit: str = "") -> list[Card]:
    """Read cards that are separated by spaces, commas or line breaks."""
    return [parse_card(word, default_suit) for word in re.split(r"[\s,]+", typed) if word]

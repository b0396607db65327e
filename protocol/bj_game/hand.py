"""A hand of cards and its score."""

from collections import Counter
from collections.abc import Iterable

from bj_game.cards import Card

BLACKJACK = 21


def best_total(hard_total: int, has_ace: bool) -> int:
    """Return the score of cards worth `hard_total` with aces as 1: one ace is 11 if that does not bust."""
    return hard_total + 10 if has_ace and hard_total <= BLACKJACK - 10 else hard_total


class BlackjackHand:
    """Cards held together, scored as they arrive."""

    __slots__ = ("cards", "hard_total", "has_ace", "total")

    def __init__(self, cards: Iterable[Card | str] = ()) -> None:
        self.cards: list[Card] = []
        self.hard_total = self.total = 0
        self.has_ace = False
        for card in cards:
            self.add_card(card)

    def add_card(self, card: Card | str) -> None:
        """Take one more card, which may be a name such as `AS`."""
        if not isinstance(card, Card):
            card = Card(card)
        if not card.points:
            raise ValueError(f"{card} has no value in blackjack")
        self.cards.append(card)
        self.hard_total += card.points
        self.has_ace = self.has_ace or card.points == 1
        self.total = best_total(self.hard_total, True) if self.has_ace else self.hard_total

    def score(self) -> int:
        """Return the best total; over 21 is a bust."""
        return self.total

    def is_soft(self) -> bool:
        """Tell whether an ace is counting as 11."""
        return self.total != self.hard_total

    def is_pair(self) -> bool:
        """Tell whether the hand is two cards of the same points."""
        return len(self.cards) == 2 and self.cards[0].points == self.cards[1].points

    def is_two_card_21(self) -> bool:
        """Tell whether the hand is an ace and a ten; the rules say whether that is a natural."""
        return self.total == BLACKJACK and len(self.cards) == 2

    def is_just(self, cards: Iterable[Card]) -> bool:
        """Tell whether the hand is exactly these cards, in any order. A hand that is shown otherwise is a cheat."""
        return Counter(cards) == Counter(self.cards)

    def __str__(self) -> str:
        return "\n".join(map(str, self.cards))

"""The shoe: one or more decks, dealt without replacement."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import Self

from bj_game.cards import CARDS, FULL_DECK, Card
from bj_game.errors import Refusal
from bj_game.fairness import Draw, unseeded_draw

_PLACES = {short: place for place, short in enumerate(CARDS)}


class Deck:
    """Cards that are dealt at random by `draw`.

    The undealt cards always lie in the order of `FULL_DECK` and `draw` picks among them, so there is no
    shuffled order to keep secret, and anyone who learns the draw can repeat the deal.
    """

    def __init__(self, num_decks: int = 1, draw: Draw = unseeded_draw) -> None:
        if num_decks < 1:
            raise ValueError("a deck needs num_decks of 1 or more")
        self.num_decks = num_decks
        self.draw = draw
        self.stacked: deque[Card] = deque()
        self._full = [card for card in FULL_DECK for _ in range(num_decks)]
        self._undealt = self._full.copy()
        self._dealt: list[Card] = []

    @classmethod
    def holding(cls, counts: str, num_decks: int, draw: Draw) -> Self:
        """Return a shoe with a digit's worth of each card undealt, in the order of `FULL_DECK`."""
        deck, held = cls(num_decks, draw), list(zip(FULL_DECK, map(int, counts), strict=True))
        deck._undealt = [card for card, count in held for _ in range(count)]
        deck._dealt = [card for card, count in held for _ in range(num_decks - count)]
        return deck

    def __len__(self) -> int:
        return len(self._undealt)

    def len(self) -> int:
        """Return how many cards are undealt, as `len(deck)` does."""
        return len(self)

    def deal(self, num_cards: int | None = None, *, n: int | None = None) -> list[Card | None]:
        """Deal so many cards, padded with None once the deck runs out. `n` is another name for `num_cards`."""
        if (num_cards is None) == (n is None):
            raise TypeError("deal() takes the number of cards, once")
        return [self.deal_one() for _ in range(num_cards or n or 0)]

    def deal_one(self) -> Card | None:
        """Deal the next stacked card, or else a random one; None if there are none left."""
        undealt = self._undealt
        if not undealt:
            return None
        card = undealt.pop(undealt.index(self.stacked.popleft()) if self.stacked else self.draw(len(undealt)))
        self._dealt.append(card)
        return card

    def contains(self, card: Card) -> bool:
        """Tell whether `card` is still to be dealt."""
        return _with_plural_suit(card) in self._undealt

    def contained(self, card: Card) -> bool:
        """Tell whether `card` has been dealt out."""
        return _with_plural_suit(card) in self._dealt

    def shuffle(self) -> None:
        """Shuffle the undealt cards: any stacked order is lost, and each is as likely to come next."""
        self.stacked.clear()

    def reshuffle(self) -> None:
        """Take all cards back, and shuffle."""
        self._undealt = self._full.copy()
        self._dealt = []
        self.shuffle()

    def take_back_discards(self, on_table: int) -> None:
        """Take back every dealt card but the last `on_table`."""
        cut = len(self._dealt) - on_table
        self._undealt = sorted(self._undealt + self._dealt[:cut], key=lambda card: _PLACES[card.short])
        self._dealt = self._dealt[cut:]

    def stack(self, cards: Sequence[Card]) -> None:
        """Take all cards back, and deal `cards` first, in order."""
        if not cards:
            raise Refusal("bad_deck", "Name at least one card to stack.")
        for card, named in Counter(cards).items():
            if named > (held := self._full.count(card)):
                raise Refusal("bad_deck", f"{card.short} is named {named} times, but the shoe holds {held}.")
        self.reshuffle()
        self.stacked.extend(cards)

    def counts(self) -> list[int]:
        """Return how many of each card are undealt, in the order of `FULL_DECK`."""
        counts = [self.num_decks] * len(FULL_DECK)
        for card in self._dealt:
            counts[_PLACES[card.short]] -= 1
        return counts


def _with_plural_suit(card: Card) -> Card:
    return Card(card.value, card.suit.removesuffix("s") + "s")

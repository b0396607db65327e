"""The shoe: one or more decks, dealt without replacement."""

from collections import Counter
from collections.abc import Sequence
from operator import mul
from typing import Self

from bj_game.cards import FULL_DECK, Card
from bj_game.errors import Refusal
from bj_game.fairness import Draw, unseeded_draw

_PLACES = {card: place for place, card in enumerate(FULL_DECK)}
_PLACES_AS_BYTES = [bytes([place]) for place in _PLACES.values()]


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
        self.stacked: list[Card] = []
        # A card is kept as its place in `FULL_DECK`, so a shoe is a few hundred bytes.
        self._undealt, self._dealt = bytearray(), bytearray()
        self._counts: list[int] = []
        self._hold([num_decks] * len(FULL_DECK))

    @classmethod
    def holding(cls, counts: str, num_decks: int, draw: Draw) -> Self:
        """Return a shoe with a digit's worth of each card undealt, in the order of `FULL_DECK`."""
        deck = cls(num_decks, draw)
        deck._hold([*map(int, counts)])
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
        place = undealt.pop(undealt.index(_PLACES[self.stacked.pop(0)]) if self.stacked else self.draw(len(undealt)))
        self._counts[place] -= 1
        self._dealt.append(place)
        return FULL_DECK[place]

    def contains(self, card: Card) -> bool:
        """Tell whether `card` is still to be dealt."""
        return _place_of(card) in self._undealt

    def contained(self, card: Card) -> bool:
        """Tell whether `card` has been dealt out."""
        return _place_of(card) in self._dealt

    def shuffle(self) -> None:
        """Shuffle the undealt cards: any stacked order is lost, and each is as likely to come next."""
        self.stacked.clear()

    def reshuffle(self) -> None:
        """Take all cards back, and shuffle."""
        self._hold([self.num_decks] * len(FULL_DECK))
        self.shuffle()

    def take_back_discards(self, on_table: int) -> None:
        """Take back every dealt card but the last `on_table`."""
        kept = self._dealt[len(self._dealt) - on_table :]
        self._hold([self.num_decks - kept.count(place) for place in _PLACES.values()])
        self._dealt = kept

    def stack(self, cards: Sequence[Card]) -> None:
        """Take all cards back, and deal `cards` first, in order."""
        if not cards:
            raise Refusal("bad_deck", "Name at least one card to stack.")
        for card, named in Counter(cards).items():
            if named > (held := self.num_decks * (card in _PLACES)):
                raise Refusal("bad_deck", f"{card.short} is named {named} times, but the shoe holds {held}.")
        self.reshuffle()
        self.stacked.extend(cards)

    def counts(self) -> list[int]:
        """Return how many of each card are undealt, in the order of `FULL_DECK`."""
        return self._counts.copy()

    def _hold(self, counts: list[int]) -> None:
        self._counts = counts
        self._undealt = bytearray().join(map(mul, _PLACES_AS_BYTES, counts))
        self._dealt = bytearray().join(map(mul, _PLACES_AS_BYTES, [self.num_decks - count for count in counts]))


def _place_of(card: Card) -> int:
    """Return a card's place, whether its suit is plural or not. One that no deck has comes after the last."""
    return _PLACES.get(Card(card.value, card.suit.removesuffix("s") + "s"), len(FULL_DECK))

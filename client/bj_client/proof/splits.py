"""The ways in which a seat can have come by its hands. The hands alone do not tell in which order they were split."""

from collections.abc import Sequence
from dataclasses import dataclass

from bj_game.rules import MOST_SPLITS
from bj_game.view import HandRecord
from bj_game.vocabulary import Play


@dataclass(frozen=True)
class Way:
    """A seat's `moves`, each after the place of its hand, and its `cards` in the order that they came."""

    moves: list[tuple[int, Play]]
    cards: list[str]


def ways_to_play(hands: Sequence[HandRecord], first: int = 0) -> list[Way]:
    """Return each order of splits and hits that turns the hand at `first` into these; none if they are too many."""
    if len(hands) > MOST_SPLITS + 1:
        return []
    if len(hands) == 1:
        hits: list[tuple[int, Play]] = [(first, "hit")] * (len(hands[0].cards) - 2)
        return [Way([*hits, (first, "stand")], hands[0].cards)]
    return [
        Way([(first, "split"), *left.moves, *right.moves], _cards_of_split(left.cards, right.cards))
        for cut in range(1, len(hands))
        for left in ways_to_play(hands[:cut], first)
        for right in ways_to_play(hands[cut:], first + cut)
    ]


def _cards_of_split(left: list[str], right: list[str]) -> list[str]:
    """The pair comes first, then a second card for each hand, and then each is played out."""
    return left[:1] + right[:1] + left[1:2] + right[1:2] + left[2:] + right[2:]

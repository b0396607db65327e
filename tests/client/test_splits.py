"""The orders of splits that the proof and the review try."""

import pytest

from bj_client.proof.splits import ways_to_play
from bj_game.view import HandRecord


def hands(*held):
    return [HandRecord(cards.split(), 100, "push", 0) for cards in held]


def test_three_hands_come_from_splitting_either_half_again():
    second, first = ways_to_play(hands("8S 2C 9C", "8H 3C", "8D 4C"))
    assert second.moves == [(0, "split"), (0, "hit"), (0, "stand"), (1, "split"), (1, "stand"), (2, "stand")]
    assert " ".join(second.cards) == "8S 8H 2C 8D 9C 3C 4C"
    assert " ".join(first.cards) == "8S 8D 8H 4C 2C 3C 9C"


@pytest.mark.parametrize(("count", "ways"), [(0, 0), (1, 1), (4, 5), (5, 0), (2000, 0)])
def test_only_as_many_hands_as_a_table_allows_have_a_way(count, ways):
    assert len(ways_to_play(hands(*["8S 2C"] * count))) == ways

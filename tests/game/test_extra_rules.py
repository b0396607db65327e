"""The rules that no preset has: `charlie`, `resplit_aces` and `double = 10-11`."""

import pytest

from bj_game import commands
from bj_game.errors import Refusal
from bj_game.rules import resolve_rules
from tests.support.games import dealt, finish


@pytest.mark.parametrize(
    ("dealer", "natural", "outcome"), [("10S 6D", "peek", "win"), ("AS KD", "wins", "lose"), ("AS KD", "plain", "win")]
)
def test_a_charlie_ends_there_and_the_dealer_does_not_draw_for_it(dealer, natural, outcome):
    game = dealt({"charlie": 5, "dealer_natural": natural}, f"2S 3S {dealer} 2H 2D 3H")
    for _ in range(3):
        game.apply(commands.Move(0, "hit"))
    finish(game)
    assert (game.player(0).hands[0].outcome, len(game.dealer().cards)) == (outcome, 2)


def test_a_split_ace_that_gets_an_ace_may_only_split_or_stand():
    game = dealt({"resplit_aces": True, "max_splits": 2}, "AS AH 10S 7D AD 9S AC 8S")
    game.apply(commands.Move(0, "split"))
    assert game.offered(0) == ["stand", "split"]
    with pytest.raises(Refusal, match="only one card"):
        game.apply(commands.Move(0, "hit"))
    game.apply(commands.Move(0, "split"))
    assert game.offered(0) == ["stand"]


def test_doubling_on_ten_or_eleven():
    offers = [dealt({"double": "10-11"}, f"{low}S 7H 10S 7D").offered(0) for low in (2, 3, 4, 5)]
    assert ["double" in offer for offer in offers] == [False, True, True, False]


@pytest.mark.parametrize("rules", [{"charlie": 4}, {"charlie": 8}, {"preset": "five-card", "charlie": 6}])
def test_a_charlie_out_of_reach_is_refused(rules):
    with pytest.raises(Refusal, match="charlie"):
        resolve_rules(rules)

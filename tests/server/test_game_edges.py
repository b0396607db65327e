import pytest

from bj_game.cards import FULL_DECK
from bj_protocol import Refusal
from bj_server.game import view
from bj_server.game.legality import largest_bet, offered
from tests.support.games import dealt, finish, seated


def test_the_largest_bet_shrinks_to_what_the_bank_can_pay_on_naturals():
    game = seated("casino", 2, dealer_cash=3000)
    first, second = game.players
    assert largest_bet(game, first) == 2000
    game.bet(first, 1000)
    assert largest_bet(game, second) == 1000
    with pytest.raises(Refusal, match=r"cover a bet of \$10"):
        game.bet(second, 1100)


@pytest.mark.parametrize(("bank", "has_room"), [(1900, False), (2000, True)])
def test_a_double_or_split_needs_the_bank_to_cover_it(bank, has_room):
    game = dealt("casino", "8S 8H 10C 7D", dealer_cash=bank)
    assert {"double", "split"} & set(offered(game, game.players[0])) == ({"double", "split"} if has_room else set())


@pytest.mark.parametrize(("pair", "may_split"), [("AS AH", False), ("8S 8H", True)])
def test_a_split_that_may_make_naturals_needs_cover_for_them(pair, may_split):
    game = dealt("five-card", f"{pair} 10C 7D", dealer_cash=2900)
    assert ("split" in offered(game, game.players[0])) == may_split


def test_insurance_is_set_aside_in_seat_order():
    game = dealt("casino", "8S 9H 8C 9D 5C AD", bets=(1000, 1000), dealer_cash=3000)
    assert [offered(game, player) for player in game.players] == [["insurance"], []]


def test_a_bank_that_cannot_cover_the_smallest_bet_closes_the_table():
    game = dealt("pot", "10S 10H 10C 6D KC", dealer_cash=1000)
    game.move(game.players[0], "stand")
    finish(game)
    game.open_betting()
    assert (game.phase, game.take_events()[-1].kind) == ("closed", "bank_broken")


def test_an_empty_shoe_is_refilled_from_the_discards_and_never_from_the_table():
    game = seated({"preset": "pot", "reshuffle_below": 0})
    discards = game.dealer.deck.deal(49)
    game.bet(game.players[0], 100)
    game.deal(lambda undealt: 0)
    assert game.dealer.dealt[3] in discards
    assert len(game.dealer.deck) == 48
    assert [event.reason for event in game.take_events() if event.kind == "shuffle"] == ["empty"]


def test_with_no_discards_either_the_round_is_void():
    game = seated({"preset": "five-card", "max_cards": 0}, 7, dealer_cash=10**6)
    by_points = sorted(FULL_DECK, key=lambda card: card.points)
    game.dealer.deck.stack(by_points[8:24] + by_points[:8] + by_points[24:])
    for player in game.players:
        game.bet(player, 100)
    game.deal(lambda undealt: 0)
    game.dealer.dealt += game.dealer.deck.deal(36)  # As if they lay in other hands.
    game.move(game.players[0], "split")
    finish(game)
    assert {hand.outcome for player in game.players for hand in player.hands} == {"void"}
    assert ([player.cash for player in game.players], game.dealer.cash) == ([10_000] * 7, 10**6)


def test_a_hidden_card_stays_hidden_when_it_starts_a_resplit_hand():
    game = dealt("five-card", "8S 8H 10C 7D 8C 2H 3H 4H")
    player = game.players[0]
    game.move(player, "split")
    game.move(player, "split")
    hands = view.player_view(game, player)["hands"]
    assert [hand["cards"] for hand in hands] == [["8S", None], [None, None], ["8H", None]]

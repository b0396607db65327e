"""Random rules and random commands, with everything that must always hold checked after each step."""

import random
from collections import Counter
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_client.proof.check import SeenRound, deal_again, find_fault
from bj_game.cards import CARDS
from bj_game.fairness import fair_draw
from bj_game.vocabulary import Action
from bj_protocol import Refusal
from bj_server.game import view
from bj_server.game.legality import largest_bet, offered, require
from bj_server.room.deal import Deal
from tests.support.games import any_rules, seated

MOST_STEPS_IN_A_ROUND = 1000


def command(game, player, action, rng):
    if action == "bet":
        game.bet(player, rng.randint(1, max(1, largest_bet(game, player) // 100)) * 100)
    elif action == "rebuy":
        require(game, player, "rebuy")
    elif action == "sit_out":
        game.sit_out(player)
    elif action == "insurance":
        game.insure(player, rng.random() < 0.5)
    else:
        game.move(player, action, [] if action == "stand" and rng.random() < 0.05 else None)


def snapshot(game):
    players = [
        (view.player_view(game, each), view.private_view(game, each, offered(game, each))) for each in game.players
    ]
    return players, view.dealer_view(game), game.phase, game.pot.total, game.dealer.deck.counts(), len(game.events)


def try_any_command(game, rng):
    player = game.turn[0] if game.turn and rng.random() < 0.8 else rng.choice(game.players)
    actions = offered(game, player)
    keen = [action for action in actions if action == "split"] or actions
    action = rng.choice(keen if keen and rng.random() < 0.6 else get_args(Action))
    if action in actions:
        command(game, player, action, rng)
    else:
        before = snapshot(game)
        with pytest.raises(Refusal):
            command(game, player, action, rng)
        assert snapshot(game) == before


def step(game, deal, rng):
    if game.phase == "betting" and game.pot.total and rng.random() < 0.1:
        deal.entropy = ["ab" for player in game.players if player.first_bet]
        game.deal(fair_draw(deal.seed, deal.entropy))
    elif game.phase == "dealer":
        if not game.dealer_draws():
            game.judge()
            game.settle()
    elif game.phase != "betting" and rng.random() < 0.03:
        game.stand_all(rng.choice(game.dealt_in))
    else:
        try_any_command(game, rng)


def check_money(game, total):
    purses = [player.cash for player in game.players] + [game.pot.total, game.dealer.cash]
    assert sum(purses) == total
    assert min(purses) >= 0


def check_cards(game):
    held = [card for player in game.players for hand in player.hands for card in hand.cards] + game.dealer.hand.cards
    assert Counter(held) == Counter(game.dealer.dealt)
    undealt = dict(zip(CARDS.values(), game.dealer.deck.counts(), strict=True))
    assert sum(undealt.values()) == len(game.dealer.deck)
    assert all(undealt[card] + count <= game.rules.decks for card, count in Counter(held).items())


def check_proof(game, deal):
    facts = {"table": "t", "round": 1, "round_id": "", "time": 0, "decks": game.rules.decks, "practice": False}
    client = {"my_seat": None, "my_entropy": None, "expected_counts": []}
    promised = {"commit": deal.commit, "counts": deal.counts, "proof": deal.proof(game)}
    seen = SeenRound(**facts, **client, **promised, **view.record_view(game))
    assert find_fault(seen) is None
    assert deal_again(seen, seen.proof)[1] == "".join(map(str, game.dealer.deck.counts()))


@settings(max_examples=200)
@given(any_rules, st.integers(1, 7), st.sampled_from([1500, 10**9]), st.integers(0, 2**32))
def test_money_and_cards_are_conserved_only_offers_are_accepted_and_rounds_end(rules, seats, bank, seed):
    rng = random.Random(seed)
    game = seated(rules, seats, cash=5000, max_bet=1000, dealer_cash=bank, rebuy_to=5000)
    for number in range(5):
        if not any("bet" in offered(game, player) for player in game.players):
            return
        deal = Deal(number, seed=rng.randbytes(32))
        deal.promise(game.dealer.deck)
        steps = 0
        while game.phase != "settled":
            assert (steps := steps + 1) < MOST_STEPS_IN_A_ROUND
            step(game, deal, rng)
            check_money(game, 5000 * seats + bank)
        check_cards(game)
        check_proof(game, deal)
        assert game.pot.total == 0
        game.open_betting()

"""Drives the pure game, with no server."""

import random

from hypothesis import strategies as st

from bj_game.cards import parse_cards
from bj_game.rules import resolve_rules
from bj_server import BlackjackGame, BlackjackPlayer
from bj_server.game.position import Stakes


def seated(rules, seats=1, cash=10_000, **stakes):
    game = BlackjackGame(resolve_rules(rules), Stakes(**stakes))
    for seat in range(seats):
        game.seat(BlackjackPlayer(seat, f"p{seat}", cash))
    game.open_betting()
    return game


def dealt(rules, deck, bets=(1000,), **stakes):
    game = seated(rules, len(bets), **stakes)
    game.dealer.deck.stack(parse_cards(deck))
    for player, bet in zip(game.players, bets, strict=True):
        game.bet(player, bet)
    game.deal(random.Random(0).randrange)
    return game


def finish(game):
    while game.dealer_draws():
        pass
    game.judge()
    game.settle()


def _made_consistent(rules):
    rules["hidden_draws"] &= rules["dealer"] != "chase"
    return rules | ({"dealer_natural": "plain"} if rules["natural_pays"] == "none" else {})


_SWITCHES = "up_card hidden_draws natural_after_split auto_stand split_aces_play double_after_split surrender insurance"
any_rules = st.fixed_dictionaries(
    {
        "decks": st.sampled_from([1, 1, 2, 8]),
        "reshuffle_below": st.sampled_from([0, 0, 22, 999]),
        "dealer": st.sampled_from(["stand-17", "hit-soft-17", "chase", "smart"]),
        "max_cards": st.sampled_from([0, 3, 5, 21]),
        "natural_pays": st.sampled_from(["3:2", "6:5", "1:1", "none"]),
        "dealer_natural": st.sampled_from(["peek", "wins", "plain"]),
        "max_splits": st.integers(0, 3),
        "double": st.sampled_from(["any", "9-11", "never"]),
        **{name: st.booleans() for name in _SWITCHES.split()},
    }
).map(_made_consistent)

"""Drives the pure game, with no server."""

import random

from hypothesis import strategies as st

from bj_game import commands
from bj_game.cards import parse_cards
from bj_game.game import BlackjackGame
from bj_game.money import Stakes
from bj_game.rules import resolve_rules


def seated(rules, seats=1, cash=10_000, draw=None, counts=None, **stakes):
    game = BlackjackGame(resolve_rules(rules), Stakes(**stakes), draw or random.Random(0).randrange, counts)
    for seat in range(seats):
        game.apply(commands.Sit(seat, f"p{seat}", cash))
    game.apply(commands.OpenBetting())
    return game


def dealt(rules, deck, bets=(1000,), **stakes):
    game = seated(rules, len(bets), **stakes)
    game.apply(commands.Stack(parse_cards(deck)))
    for seat, bet in enumerate(bets):
        game.apply(commands.Bet(seat, bet))
    game.apply(commands.Deal())
    return game


def finish(game):
    while not game.is_judged:
        game.apply(commands.DealerTurn())
    game.apply(commands.Settle())


def _made_consistent(rules):
    rules["charlie"] *= rules["max_cards"] != 3
    rules["hidden_draws"] &= "chase" not in rules["dealer"]
    return rules | ({"dealer_natural": "plain"} if rules["natural_pays"] == "none" else {})


_SWITCHES = "up_card hidden_draws natural_after_split auto_stand split_aces_play double_after_split surrender insurance"
any_rules = st.fixed_dictionaries(
    {
        "decks": st.sampled_from([1, 1, 2, 8]),
        "reshuffle_below": st.sampled_from([0, 0, 22, 999]),
        "dealer": st.sampled_from(["stand-17", "hit-soft-17", "chase", "smart", "chase-smart"]),
        "max_cards": st.sampled_from([0, 3, 5, 21]),
        "natural_pays": st.sampled_from(["3:2", "6:5", "1:1", "none"]),
        "dealer_natural": st.sampled_from(["peek", "wins", "plain"]),
        "max_splits": st.integers(0, 3),
        "double": st.sampled_from(["any", "9-11", "10-11", "never"]),
        "charlie": st.sampled_from([0, 5]),
        **{name: st.booleans() for name in [*_SWITCHES.split(), "resplit_aces"]},
    }
).map(_made_consistent)

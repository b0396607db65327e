"""Random rules and random commands, with everything that must always hold checked after each step."""

import random
from collections import Counter
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_client.proof.check import deal_again, find_fault
from bj_client.proof.seen import SeenRound
from bj_game import commands
from bj_game.cards import CARDS
from bj_game.errors import Refusal
from bj_game.fairness import commit_to, fair_draw
from bj_game.game import BlackjackGame
from bj_game.money import Stakes
from bj_game.rules import resolve_rules
from bj_game.vocabulary import Action
from bj_protocol.state import Proof
from tests.support.games import any_rules

MOST_STEPS_IN_A_ROUND = 1000
CASH = 5000


def snapshot(game, seats):
    players = [(game.player(seat), game.own_hands(seat), game.offered(seat)) for seat in range(seats)]
    return players, game.dealer(), game.phase, game.turn, game.pot, game.counts()


class RandomPlay:
    """Plays one game, and notes each round's commands and events."""

    def __init__(self, rules, seats, bank, seed):
        self.rules, self.seats, self.rng = resolve_rules(rules), seats, random.Random(seed)
        self.stakes = Stakes(max_bet=1000, dealer_cash=bank)
        self.game = BlackjackGame(self.rules, self.stakes, lambda undealt: self.draw(undealt))
        for seat in range(seats):
            self.game.apply(commands.Sit(seat, f"p{seat}", CASH))

    def rounds(self, most=5):
        for _ in range(most):
            self.game.apply(commands.OpenBetting())
            if not any("bet" in self.game.offered(seat) for seat in range(self.seats)):
                return
            self.seed, self.commands, self.events = self.rng.randbytes(32), [], []
            self.counts, self.bank = self.game.counts(), self.game.dealer().cash
            self.cash = [self.game.player(seat).cash for seat in range(self.seats)]
            for _ in range(MOST_STEPS_IN_A_ROUND):
                if self.game.phase != "settled":
                    self.step()
                    self.check_money()
            assert (self.game.phase, self.game.pot) == ("settled", 0)
            yield self.game.result()

    def apply(self, command):
        self.events += self.game.apply(command)
        self.commands.append(command)

    def step(self):
        game, rng = self.game, self.rng
        if game.phase == "betting" and game.pot and rng.random() < 0.1:
            self.entropy = ["ab" for seat in range(self.seats) if game.has_bet(seat)]
            self.draw = fair_draw(self.seed, self.entropy)
            self.apply(commands.Deal())
        elif game.phase == "dealer":
            self.apply(commands.Settle() if game.is_judged else commands.DealerTurn())
        elif game.phase != "betting" and rng.random() < 0.03:
            self.apply(
                commands.StandAll(rng.randrange(self.seats)) if rng.random() < 0.9 else commands.Void("shutdown")
            )
        else:
            self.try_any_action(game.turn.seat if game.turn and rng.random() < 0.8 else rng.randrange(self.seats))

    def try_any_action(self, seat):
        offered = self.game.offered(seat)
        keen = [action for action in offered if action == "split"] or offered
        action = self.rng.choice(keen if keen and self.rng.random() < 0.6 else get_args(Action))
        if action in offered:
            self.apply(self.command(seat, action))
        else:
            before = snapshot(self.game, self.seats)
            with pytest.raises(Refusal):
                self.game.require(seat, action) if action == "rebuy" else self.apply(self.command(seat, action))
            assert snapshot(self.game, self.seats) == before

    def command(self, seat, action):
        if action == "bet":
            return commands.Bet(seat, self.rng.randint(1, max(1, self.game.largest_bet(seat) // 100)) * 100)
        if action == "sit_out":
            return commands.SitOut(seat)
        if action == "insurance":
            return commands.Insure(seat, self.rng.random() < 0.5)
        return commands.Move(seat, action, [] if action == "stand" and self.rng.random() < 0.05 else None)

    def check_money(self):
        purses = [self.game.player(seat).cash for seat in range(self.seats)] + [self.game.pot, self.game.dealer().cash]
        assert sum(purses) == CASH * self.seats + self.stakes.dealer_cash
        assert min(purses) >= 0


random_play = st.builds(RandomPlay, any_rules, st.integers(1, 7), st.sampled_from([1500, 10**9]), st.integers(0, 2**32))


def check_cards(play, result):
    held = Counter([card for seat in result.seats for hand in seat.hands for card in hand.cards] + result.dealer)
    assert held == Counter(result.cards)
    undealt = dict(zip(CARDS, map(int, play.game.counts()), strict=True))
    assert sum(undealt.values()) == play.game.cards_left
    assert all(undealt[card] + count <= play.rules.decks for card, count in held.items())


def check_proof(play, result):
    facts = {"table": "t", "round": 1, "round_id": "", "time": 0, "decks": play.rules.decks, "practice": False}
    client = {"my_seat": None, "my_entropy": None, "expected_counts": []}
    proof = Proof(play.seed.hex(), play.entropy, result.cards)
    promised = {"commit": commit_to(play.seed), "counts": play.counts, "proof": proof}
    seen = SeenRound(**facts, **client, **promised, dealer=result.dealer, seats=result.seats)
    assert find_fault(seen) is None
    cash = {seat.seat: (play.cash[seat.seat], play.game.player(seat.seat).cash) for seat in result.seats}
    assert find_fault(seen.model_copy(update={"rules": play.rules, "cash": cash})) is None
    assert deal_again(seen, proof)[1] == play.game.counts()


@settings(max_examples=150)
@given(random_play)
def test_money_and_cards_are_conserved_only_offers_are_accepted_and_rounds_end(play):
    for result in play.rounds():
        check_cards(play, result)
        check_proof(play, result)


@settings(max_examples=100)
@given(random_play)
def test_a_round_plays_again_from_its_rules_draw_and_commands_to_the_same_end(play):
    for result in play.rounds():
        again = BlackjackGame(play.rules, play.stakes, fair_draw(play.seed, play.entropy), play.counts, play.bank)
        for seat, cash in enumerate(play.cash):
            again.apply(commands.Sit(seat, f"p{seat}", cash))
        again.apply(commands.OpenBetting())
        assert [event for command in play.commands for event in again.apply(command)] == play.events
        assert (again.result(), snapshot(again, play.seats)) == (result, snapshot(play.game, play.seats))

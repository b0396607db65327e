"""`bj-lab simulate`: the chart, played on the server's own game engine."""

import math
import multiprocessing
import os
import random
import signal
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from tqdm import tqdm

from bj_client.coach.chart import Cell, Chart, Moves
from bj_client.lab.report import Report
from bj_client.player.wording import count_of
from bj_game.fairness import Draw
from bj_game.money import DOLLAR
from bj_game.rules import Rules
from bj_game.vocabulary import Action
from bj_server.game.game import BlackjackGame
from bj_server.game.legality import obstacle
from bj_server.game.player import BlackjackPlayer
from bj_server.game.position import Stakes

# Each batch has its own seed and a fresh shoe, so the result does not depend on which core plays it.
_BATCH = 10_000
_ENOUGH_CASH = 100 * DOLLAR

Strategy = dict[Cell, Moves]


@dataclass
class Tally:
    """Sums over rounds, in cents."""

    rounds: int = 0
    net: int = 0
    squares: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        """Count another batch in."""
        self.rounds += other.rounds
        self.net += other.net
        self.squares += other.squares
        self.outcomes += other.outcomes


def simulate(rules: Rules, rounds: int, seed: int, jobs: int | None = None) -> Report:
    """Play one seat for `rounds`, betting the same each time and never insuring."""
    total = Tally()
    with tqdm(total=rounds, unit=" rounds", unit_scale=True, leave=False, disable=None) as progress:
        for tally in _play_batches(rules, rounds, seed, jobs or _usable_cores()):
            total.add(tally)
            progress.update(tally.rounds)
    edge = total.net / rounds / DOLLAR
    stderr = math.sqrt(max(0, total.squares / rounds / DOLLAR**2 - edge**2) / max(1, rounds - 1))
    outcomes = dict(total.outcomes.most_common())
    lines = [f"{count_of(rounds, 'round')}, seed {seed}. Player's edge: {edge:+.3%} (standard error {stderr:.3%})."]
    lines += [f"  {name:<10}{count:>14,}{count / total.outcomes.total():>9.2%}" for name, count in outcomes.items()]
    data = {"rounds": rounds, "player_edge": edge, "stderr": stderr, "seed": seed, "outcomes": outcomes}
    return Report(data, "\n".join(lines))


def play_batch(rules: Rules, strategy: Strategy, seed: int, rounds: int, start: int) -> Tally:
    """Play the batch that begins at round `start` of `rounds`."""
    uniform = random.Random(f"{seed}:{start}").random
    game, player = BlackjackGame(rules, Stakes()), BlackjackPlayer(0, "chart", 0)
    game.seat(player)
    tally = Tally(min(_BATCH, rounds - start))
    outcomes = []
    for _ in range(tally.rounds):
        _play_round(game, player, strategy, lambda undealt: int(uniform() * undealt))
        tally.net += player.net
        tally.squares += player.net**2
        outcomes += [str(hand.outcome) for hand in player.hands]
    tally.outcomes.update(outcomes)
    return tally


def _play_batches(rules: Rules, rounds: int, seed: int, jobs: int) -> Iterator[Tally]:
    starts = range(0, rounds, _BATCH)
    play = partial(play_batch, rules, Chart(rules).every_cell(), seed, rounds)
    if min(jobs, len(starts)) == 1:
        yield from map(play, starts)
        return
    leave_ctrl_c_to_us = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(min(jobs, len(starts)), signal.signal, leave_ctrl_c_to_us) as pool:
        yield from pool.imap(play, starts)


def _play_round(game: BlackjackGame, player: BlackjackPlayer, strategy: Strategy, draw: Draw) -> None:
    player.cash = _ENOUGH_CASH
    game.open_betting()
    game.bet(player, DOLLAR)
    game.deal(draw)
    if player.asked_insurance:
        game.insure(player, take=False)
    up = game.dealer.hand.cards[1].points if game.rules.up_card else None
    while game.turn:
        hand = player.hands[game.turn[1]]
        pair = hand.cards[0].points if hand.is_pair() and not obstacle(game, player, "split") else None
        game.move(player, _first_legal(game, player, strategy[hand.score(), hand.is_soft(), pair, up]))
    while game.dealer_draws():
        pass
    game.judge()
    game.settle()
    game.events.clear()


def _first_legal(game: BlackjackGame, player: BlackjackPlayer, moves: Moves) -> Action:
    for move in moves:
        if move == "hit" or move == "stand" or not obstacle(game, player, move):
            return move
    return "stand"


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

"""`bj-lab simulate`: the chart, played on the same game that the server runs."""

import math
import multiprocessing
import os
import random
import signal
from collections import Counter
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from tqdm import tqdm

from bj_client.coach.chart import Cell, Chart, Moves
from bj_client.lab.report import Report
from bj_game import commands
from bj_game.cards import CARDS
from bj_game.game import BlackjackGame
from bj_game.money import DOLLAR, Stakes
from bj_game.rules import Rules
from bj_game.text import count_of
from bj_game.vocabulary import MOVES
from bj_protocol.command_line import Failure

# Each batch has its own seed and a fresh shoe, so the result does not depend on which core plays it.
_BATCH = 10_000
_BATCHES_QUEUED = 4096
_ENOUGH_CASH = 10 * _BATCH * DOLLAR
_OPENING = (commands.OpenBetting(), commands.Bet(0, DOLLAR), commands.Deal())
_MOVES = {move: commands.Move(0, move) for move in MOVES}
_DEALER_TURN = commands.DealerTurn()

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
    spread = total.squares * rounds - total.net**2  # It is 0 if every round ended alike, which says nothing.
    stderr = math.sqrt(spread / (rounds - 1)) / rounds / DOLLAR if spread else None
    margin = f"standard error {stderr:.3%}" if stderr else "too few rounds for a standard error"
    outcomes = dict(total.outcomes.most_common())
    lines = [f"{count_of(rounds, 'round')}, seed {seed}. Player's edge: {edge:+.3%} ({margin})."]
    lines += [f"  {name:<10}{count:>14,}{count / total.outcomes.total():>9.2%}" for name, count in outcomes.items()]
    data = {"rounds": rounds, "player_edge": edge, "stderr": stderr, "seed": seed, "outcomes": outcomes}
    return Report(data, "\n".join(lines))


def play_batch(rules: Rules, strategy: Strategy, seed: int, rounds: int, start: int) -> Tally:
    """Play the batch that begins at round `start` of `rounds`."""
    uniform = random.Random(f"{seed}:{start}").random
    game = BlackjackGame(rules, Stakes(), lambda undealt: int(uniform() * undealt))
    game.apply(commands.Sit(0, "chart", _ENOUGH_CASH))
    tally = Tally(min(_BATCH, rounds - start))
    outcomes = []
    for _ in range(tally.rounds):
        _play_round(game, strategy)
        player = game.player(0)
        tally.net += player.net or 0
        tally.squares += (player.net or 0) ** 2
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
    pool = ProcessPoolExecutor(
        min(jobs, len(starts)), multiprocessing.get_context("spawn"), signal.signal, leave_ctrl_c_to_us
    )
    try:
        for first in range(0, len(starts), _BATCHES_QUEUED):
            yield from pool.map(play, starts[first : first + _BATCHES_QUEUED])
    except BrokenProcessPool:
        raise Failure("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _play_round(game: BlackjackGame, strategy: Strategy) -> None:
    for command in _OPENING:
        game.apply(command)
    if game.phase == "insurance":
        game.apply(commands.Insure(0, take=False))
    up = CARDS[card].points if (card := game.dealer().cards[1]) else None
    while turn := game.turn:
        hand, offered = game.own_hands(0)[turn.hand], game.offered(0)
        moves = strategy[hand.total, hand.soft, CARDS[hand.cards[0]].points if "split" in offered else None, up]
        game.apply(_MOVES[next(move for move in moves if move in offered)])
    while not game.is_judged:
        game.apply(_DEALER_TURN)
    game.apply(commands.Settle())


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

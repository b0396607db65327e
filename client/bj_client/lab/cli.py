"""`bj-lab`'s flags. Each command imports what it needs, so that only those with odds load NumPy."""

import argparse
import json
import os
import secrets
import sys
from contextlib import redirect_stdout
from pathlib import Path

from bj_client.lab.report import Report
from bj_client.net.address import THIS_MACHINE, server_url
from bj_game.errors import Refusal
from bj_protocol.command_line import Failure, Parser, UsageError, flagged_rules, number_flag, run_command

_STRATEGY = "a Python file with decide(turn), or basic or hi-lo"


def main() -> int:
    """Run the command and return its exit status."""
    return run_command("bj-lab", _run)


def _run() -> None:
    flags = _parser().parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # More gain little, and crawl on a busy machine.
    # For workers: a strategy named random.py must not hide that module, and a seed must repeat a set's order.
    os.environ.update(PYTHONSAFEPATH="1", PYTHONHASHSEED="0")
    report: Report = flags.run(flags)
    print(json.dumps(report.data) if flags.json else report.text)
    if report.failure:
        raise Failure(report.failure)


def _verify(flags: argparse.Namespace) -> Report:
    from bj_client.lab.verify import verify

    return verify(flags.file)


def _review(flags: argparse.Namespace) -> Report:
    from bj_client.lab.review import review

    return review(flags.file)


def _measure(flags: argparse.Namespace) -> Report:
    from bj_client.lab import chart, odds

    try:
        rules = flagged_rules(flags)
        if flags.command == "odds":
            return odds.odds(flags.cards, flags.up, rules)
    except Refusal as refusal:
        raise UsageError(refusal.message) from None
    return chart.edge(rules) if flags.command == "edge" else chart.chart(rules)


def _play(flags: argparse.Namespace) -> Report:
    from bj_client.lab import contest, simulate

    seed = secrets.randbelow(10**9) if flags.seed is None else flags.seed
    if flags.command == "contest":
        return contest.contest(flags.strategies, flagged_rules(flags), flags.rounds, seed, flags.csv)
    return simulate.simulate(flagged_rules(flags), flags.rounds, seed, flags.jobs, flags.strategy)


def _bots(flags: argparse.Namespace) -> Report:
    import asyncio

    from bj_client.bots.strategies import load_strategy
    from bj_client.lab.bots import run_bots
    from bj_client.player.sign_in import Credentials

    server = Credentials(server_url(flags.address), "", flags.trust, flags.password or os.environ.get("BJ_PASSWORD"))
    with redirect_stdout(sys.stderr):  # What a strategy prints must not spoil the report.
        strategy = load_strategy(flags.strategy) if flags.strategy else None
        return asyncio.run(run_bots(server, flags.table, flags.table_password, flags.count, flags.rounds, strategy))


def _parser() -> Parser:
    parser = Parser(prog="bj-lab", description="Measure blackjack rules, check proofs, and run bots.")
    add_command = parser.add_subparsers(dest="command", required=True, metavar="COMMAND").add_parser
    for name, purpose, add_flags, run in (
        ("odds", "the value of each move for a hand", _add_odds_flags, _measure),
        ("chart", "the basic strategy chart", _add_rule_flags, _measure),
        ("edge", "the player's edge with best play", _add_rule_flags, _measure),
        ("simulate", "play the chart or a strategy, and measure the edge", _add_simulate_flags, _play),
        ("contest", "rank strategies by the value that they give away", _add_contest_flags, _play),
        ("review", "your mistakes and your progress", _add_review_flags, _review),
        ("verify", "check the proofs in a history file", _add_verify_flags, _verify),
        ("bots", "seat bots at a server", _add_bot_flags, _bots),
    ):
        command = add_command(name, help=purpose)
        add_flags(command)
        command.add_argument("--json", action="store_true", help="print JSON, for programs")
        command.set_defaults(run=run)
    return parser


def _add_rule_flags(command: Parser) -> None:
    command.add_rule_flags("the game")


def _add_seed_flag(command: Parser) -> None:
    command.add_argument("--seed", type=number_flag(0, 2**64), metavar="S", help="the same seed gives the same result")


def _add_odds_flags(odds: Parser) -> None:
    odds.add_argument("cards", nargs="+", metavar="CARD", help="the hand; ranks are enough")
    odds.add_argument("--up", metavar="CARD", help="the dealer's up card")
    _add_rule_flags(odds)


def _add_simulate_flags(simulate: Parser) -> None:
    simulate.add_argument("--rounds", type=number_flag(1, 10**11), default=1_000_000, metavar="N", help="(1,000,000)")
    simulate.add_argument("--jobs", type=number_flag(1, 256), metavar="N", help="how many cores to use (all)")
    _add_seed_flag(simulate)
    simulate.add_argument("--strategy", metavar="STRATEGY", help=_STRATEGY)
    _add_rule_flags(simulate)


def _add_contest_flags(contest: Parser) -> None:
    contest.add_argument("strategies", nargs="+", metavar="STRATEGY", help=_STRATEGY)
    contest.add_argument("--rounds", type=number_flag(2, 100_000), default=2000, metavar="N", help="(2,000)")
    contest.add_argument("--csv", action="store_true", help="for a spreadsheet")
    _add_seed_flag(contest)
    _add_rule_flags(contest)


def _add_review_flags(review: Parser) -> None:
    review.add_argument("file", type=Path, nargs="?", metavar="FILE", help="a history file (your own rounds)")


def _add_verify_flags(verify: Parser) -> None:
    verify.add_argument("file", type=Path, metavar="FILE", help="made by bj-client --history")


def _add_bot_flags(bots: Parser) -> None:
    add = bots.add_argument
    add("address", nargs="?", default=THIS_MACHINE, metavar="ADDRESS", help="the server (this machine)")
    add("--count", type=number_flag(1, 1000), default=1, metavar="N", help="how many bots (1)")
    add("--table", metavar="NAME", help="where they sit (the first free seats)")
    add("--rounds", type=number_flag(1, 10**11), metavar="N", help="stop after N rounds (or on Ctrl-C)")
    add("--password", metavar="TEXT", help="the server's password; or set BJ_PASSWORD")
    add("--table-password", metavar="TEXT", help="the table's password")
    add("--trust", type=Path, metavar="FILE", help="trust this PEM certificate for wss://")
    add("--strategy", metavar="STRATEGY", help=_STRATEGY)

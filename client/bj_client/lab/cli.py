"""`bj-lab`'s flags. Each command imports what it needs, so that only those with odds load NumPy."""

import argparse
import asyncio
import json
import os
import secrets
from pathlib import Path

from bj_client.lab.report import Report
from bj_client.net.address import THIS_MACHINE, server_url
from bj_game.errors import Refusal
from bj_game.rules import typed_rules
from bj_protocol.command_line import Failure, Parser, UsageError, number_flag, run_command


def main() -> int:
    """Run the command and return its exit status."""
    return run_command("bj-lab", _run)


def _run() -> None:
    flags = _parser().parse_args()
    report: Report = flags.run(flags)
    print(json.dumps(report.data) if flags.json else report.text)
    if report.failure:
        raise Failure(report.failure)


def _verify(flags: argparse.Namespace) -> Report:
    from bj_client.lab.verify import verify

    return verify(flags.file)


def _measure(flags: argparse.Namespace) -> Report:
    from bj_client.lab import chart, odds, simulate

    try:
        rules = typed_rules("casino" if flags.rules is None else flags.rules, flags.set)
        if flags.command == "simulate":
            seed = secrets.randbelow(10**9) if flags.seed is None else flags.seed
            return simulate.simulate(rules, flags.rounds, seed, flags.jobs)
        return odds.odds(flags.cards, flags.up, rules) if flags.command == "odds" else chart.chart(rules)
    except Refusal as refusal:
        raise UsageError(refusal.message) from None


def _bots(flags: argparse.Namespace) -> Report:
    from bj_client.lab.bots import run_bots
    from bj_client.player.sign_in import Credentials

    server = Credentials(server_url(flags.address), "", flags.trust, flags.password or os.environ.get("BJ_PASSWORD"))
    return asyncio.run(run_bots(server, flags.table, flags.table_password, flags.count, flags.rounds))


def _parser() -> Parser:
    parser = Parser(prog="bj-lab", description="Measure blackjack rules, check proofs, and run bots.")
    add_command = parser.add_subparsers(dest="command", required=True, metavar="COMMAND").add_parser
    odds = add_command("odds", help="the value of each move for a hand")
    chart = add_command("chart", help="the basic strategy chart")
    simulate = add_command("simulate", help="play the chart and measure the edge")
    verify = add_command("verify", help="check the proofs in a history file")
    bots = add_command("bots", help="seat bots at a server")
    odds.add_argument("cards", nargs="+", metavar="CARD", help="the hand; ranks are enough")
    odds.add_argument("--up", metavar="CARD", help="the dealer's up card")
    simulate.add_argument("--rounds", type=number_flag(1, 10**11), default=1_000_000, metavar="N", help="(1,000,000)")
    simulate.add_argument("--seed", type=number_flag(0, 2**64), metavar="S", help="the same seed gives the same result")
    simulate.add_argument("--jobs", type=number_flag(1, 256), metavar="N", help="how many cores to use (all)")
    verify.add_argument("file", type=Path, metavar="FILE", help="made by bj-client --history")
    _add_bot_flags(bots)
    for command in (odds, chart, simulate):
        command.add_rule_flags("the game")
    for command, run in ((odds, _measure), (chart, _measure), (simulate, _measure), (verify, _verify), (bots, _bots)):
        command.set_defaults(run=run)
        command.add_argument("--json", action="store_true", help="print JSON, for programs")
    return parser


def _add_bot_flags(bots: Parser) -> None:
    add = bots.add_argument
    add("address", nargs="?", default=THIS_MACHINE, metavar="ADDRESS", help="the server (this machine)")
    add("--count", type=number_flag(1, 1000), default=1, metavar="N", help="how many bots (1)")
    add("--table", metavar="NAME", help="where they sit (the first free seats)")
    add("--rounds", type=number_flag(1, 10**11), metavar="N", help="stop after N rounds (or on Ctrl-C)")
    add("--password", metavar="TEXT", help="the server's password; or set BJ_PASSWORD")
    add("--table-password", metavar="TEXT", help="the table's password")
    add("--trust", type=Path, metavar="FILE", help="trust this PEM certificate for wss://")

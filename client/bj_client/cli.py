"""`bj-client`: play at a table, on the full screen or in plain text."""

import asyncio
import gc
import os
import sys
from argparse import Namespace
from pathlib import Path

from bj_client.net.address import THIS_MACHINE, server_url
from bj_game.errors import Refusal
from bj_protocol.command_line import Parser, UsageError, dollars_flag, number_flag, run_command
from bj_protocol.names import check_name

_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # More than starting makes, hardly any of which is garbage.
_SOLO_ONLY = ("rules", "set", "cash", "dealer_cash", "deck", "bots")
_DRILLS = ("all", "hard", "soft", "pairs", "mistakes", "count")
_REMOTE_ONLY = ("table", "watch", "password", "table_password", "token", "show_token", "trust")


def main() -> int:
    """Run the command and return its exit status."""
    return run_command("bj-client", _run)


def _run() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    flags = read_flags(sys.argv[1:])
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # More gain the coach little, and crawl on a busy machine.
    flags.plain |= not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb"
    for line in asyncio.run(run(flags)):
        print(line)


async def run(flags: Namespace) -> list[str]:
    """Do what the flags ask, and return the lines to print once the terminal is restored."""
    # Imports are most of the time that starting takes, so the screen is painted before the rest of them.
    if flags.show_token:
        from bj_client.player.sign_in import stored_token

        return [await stored_token(flags.address, flags.name, flags.trust)]
    if flags.drill:
        from bj_client.launch import drill

        return await drill(flags)
    if flags.plain:
        from bj_client.launch import play_plain

        return await play_plain(flags)
    from bj_client.screen.terminal import Terminal

    async with Terminal().showing() as terminal:
        from bj_client.launch import play_full_screen

        return await play_full_screen(flags, terminal)


def read_flags(arguments: list[str]) -> Namespace:
    """Read the command's arguments, or refuse those that do not go together."""
    flags: Namespace = _parser().parse_args(arguments)
    flags.plain |= flags.reader
    flags.solo |= bool(flags.drill)
    alone = "--drill" if flags.drill else "--solo"
    for name in _REMOTE_ONLY if flags.solo else _SOLO_ONLY:
        if getattr(flags, name):
            fix = f"does not go with {alone}" if flags.solo else "is for solo play: add --solo"
            raise UsageError(f"--{name.replace('_', '-')} {fix}.")
    if flags.solo and flags.address != THIS_MACHINE:
        raise UsageError(f"{alone} plays on this machine: leave the address out.")
    try:
        flags.name = None if flags.name is None else check_name(flags.name)
    except Refusal as refusal:
        raise UsageError(f"Bad --name. {refusal}") from None
    flags.address, flags.password = server_url(flags.address), flags.password or os.environ.get("BJ_PASSWORD")
    return flags


def _parser() -> Parser:
    parser = Parser(prog="bj-client", description="Play blackjack in the terminal, for play money.")
    add = parser.add_argument
    add("address", nargs="?", default=THIS_MACHINE, metavar="ADDRESS", help="host, host:port, ws:// or wss:// URL")
    add("--name", help="your name; with none, you are asked once")
    add("--table", metavar="NAME", help="go straight to this table")
    add("--watch", action="store_true", help="watch without a seat")
    add("--plain", action="store_true", help="plain text, for pipes and scripts")
    add("--reader", action="store_true", help="plain text for a screen reader")
    add("--drill", nargs="?", const="all", type=str.lower, choices=_DRILLS, help="practise the chart, or counting")
    add("--no-history", action="store_true", help="do not keep your rounds for bj-lab review")
    add("--history", type=Path, metavar="FILE", help="append each round and its proof to FILE")
    add("--password", metavar="TEXT", help="the server's password; or set BJ_PASSWORD")
    add("--table-password", metavar="TEXT", help="the table's password")
    add("--trust", type=Path, metavar="FILE", help="trust this PEM certificate for wss://")
    add("--show-token", action="store_true", help="print your token for this server, to take to another machine")
    add("--token", help="sign in with this token, and keep it")
    add("--train", action="store_true", help="name the better move after a mistake")
    add("--count", action="store_true", help="show the Hi-Lo count")
    add("--no-bell", action="store_true", help="do not ring when your turn comes")
    _add_solo_flags(parser)
    return parser


def _add_solo_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--solo", action="store_true", help="play alone, with no server")
    parser.add_rule_flags("solo: the game")
    add("--cash", type=dollars_flag, metavar="DOLLARS", help="solo: your starting cash (100)")
    add("--dealer-cash", type=dollars_flag, metavar="DOLLARS", help="solo: the dealer's bank")
    add("--deck", metavar="CARDS", help='solo: deal these cards first, like "AS KH 5D"')
    add("--bots", type=number_flag(0, 6), default=0, metavar="N", help="solo: seat N bots too")

"""`bj-client`: play at a table, on the full screen or in plain text."""

import asyncio
import os
import sys
from pathlib import Path

from bj_client.net.address import THIS_MACHINE, server_url
from bj_client.options import Options
from bj_protocol.command_line import Parser, UsageError, dollars_flag, number_flag, run_command

_SOLO_ONLY = ("rules", "set", "cash", "dealer_cash", "deck", "bots")
_REMOTE_ONLY = ("table", "watch", "password", "table_password", "token", "show_token", "trust")


def main() -> int:
    """Run the command and return its exit status."""
    return run_command("bj-client", _run)


def _run() -> None:
    options = _checked(Options(**vars(_parser().parse_args())))
    # Each path imports only what it needs, since imports are most of the time that starting takes.
    if options.show_token:
        from bj_client.player.sign_in import stored_token

        print(asyncio.run(stored_token(options)))
    elif options.plain:
        from bj_client.plain.main import play_plain

        asyncio.run(play_plain(options))
    else:
        from bj_client.screen.main import play_full_screen

        print(*asyncio.run(play_full_screen(options)), sep="\n")


def _checked(options: Options) -> Options:
    for name in _REMOTE_ONLY if options.solo else _SOLO_ONLY:
        if getattr(options, name):
            fix = "does not go with --solo" if options.solo else "is for solo play: add --solo"
            raise UsageError(f"--{name.replace('_', '-')} {fix}.")
    if options.solo and options.address != THIS_MACHINE:
        raise UsageError("--solo plays on this machine: leave the address out.")
    server_url(options.address)
    options.password = options.password or os.environ.get("BJ_PASSWORD")
    options.plain |= not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb"
    return options


def _parser() -> Parser:
    parser = Parser(prog="bj-client", description="Play blackjack in the terminal, for play money.")
    add = parser.add_argument
    add("address", nargs="?", default=THIS_MACHINE, metavar="ADDRESS", help="host, host:port, ws:// or wss:// URL")
    add("--name", help="your name; with none, you are asked once")
    add("--table", metavar="NAME", help="go straight to this table")
    add("--watch", action="store_true", help="watch without a seat")
    add("--plain", action="store_true", help="plain text, for pipes and screen readers")
    add("--history", type=Path, metavar="FILE", help="append each round and its proof to FILE")
    add("--password", metavar="TEXT", help="the server's password; or set BJ_PASSWORD")
    add("--table-password", metavar="TEXT", help="the table's password")
    add("--trust", type=Path, metavar="FILE", help="trust this PEM certificate for wss://")
    add("--show-token", action="store_true", help="print your token for this server, to take to another machine")
    add("--token", help="sign in with this token, and keep it")
    add("--train", action="store_true", help="name the better move after a mistake")
    add("--count", action="store_true", help="show the Hi-Lo count")
    add("--no-bell", action="store_true", help="do not ring when your turn comes")
    add("--solo", action="store_true", help="play alone, with no server")
    parser.add_rule_flags("solo: the game")
    add("--cash", type=dollars_flag, metavar="DOLLARS", help="solo: your starting cash (100)")
    add("--dealer-cash", type=dollars_flag, metavar="DOLLARS", help="solo: the dealer's bank")
    add("--deck", metavar="CARDS", help='solo: deal these cards first, like "AS KH 5D"')
    add("--bots", type=number_flag(0, 6), default=0, metavar="N", help="solo: seat N bots too")
    return parser

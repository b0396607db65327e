"""`bj-server`: host tables, or look after the ledger."""

import argparse
import os
from pathlib import Path
from typing import Any

import platformdirs

from bj_game.errors import Refusal
from bj_game.money import dollars
from bj_game.rules import typed_rules
from bj_game.text import unknown
from bj_protocol.command_line import Failure, Parser, UsageError, number_flag, run_command
from bj_protocol.requests import request_adapter
from bj_server import process
from bj_server.accounts import hash_secret, new_token
from bj_server.app import run_server
from bj_server.banner import banner
from bj_server.config import Config, house_table, make_config, read_config_file
from bj_server.ledger.sqlite import maintenance

_SETTING_FLAGS = ("host", "port", "db", "cash", "password", "tls_cert", "tls_key", "no_limits")
_COMMANDS = {"check": "", "token": "NAME", "ban": "NAME", "unban": "NAME", "backup": "FILE"}
_COMMAND_HELP = """commands, which work while the server runs (give them its --db or --config):
  check        check that the books balance
  token NAME   give a player a new token
  ban NAME     shut a player out
  unban NAME   let a player back in
  backup FILE  copy the ledger to a new file"""


def main() -> int:
    """Run the command and return its exit status."""
    return run_command("bj-server", _run)


def _run() -> None:
    flags = _parser().parse_intermixed_args()
    config = _config(flags)
    if flags.command:
        _look_after_ledger(str(config.db), flags.command[0], flags.command[1:])
    else:
        process.log_to_stderr()
        process.run(_host(config))


def _parser() -> Parser:
    parser = Parser(
        prog="bj-server",
        description="Host blackjack tables, for play money.",
        epilog=_COMMAND_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("command", nargs="*", metavar="COMMAND", help="see below; with none, host the tables")
    add("--host", help="address to listen on (127.0.0.1); 0.0.0.0 lets other machines in")
    add("--port", type=number_flag(0, 65535), help="port to listen on (8765); 0 picks a free one")
    add("--config", type=Path, metavar="FILE", help="a TOML file of settings; flags win over it")
    add("--db", metavar="PATH", help="the ledger's file, or :memory: (in your data folder)")
    add("--cash", metavar="DOLLARS", help="what a new player starts with (100)")
    parser.add_rule_flags("open only this game")
    add("--tables", type=number_flag(1, 100_000), metavar="N", help="open N tables of that game")
    add("--password", metavar="TEXT", help="needed to connect; or set BJ_PASSWORD")
    add("--tls-cert", metavar="FILE", help="serve wss:// with this PEM certificate")
    add("--tls-key", metavar="FILE", help="and this key")
    add("--no-limits", action="store_true", default=None, help="for benchmarks and bot arenas")
    return parser


def _config(flags: argparse.Namespace) -> Config:
    typed: dict[str, Any] = {"db": platformdirs.user_data_path("bj-table", appauthor=False) / "ledger.db"}
    typed |= read_config_file(flags.config) if flags.config else {}
    if password := os.environ.get("BJ_PASSWORD"):
        typed["password"] = password
    typed |= {name: getattr(flags, name) for name in _SETTING_FLAGS if getattr(flags, name) is not None}
    if flags.rules is not None:
        typed["tables"] = _flagged_tables(flags.rules, flags.set, flags.tables)
    elif flags.set or flags.tables:
        raise UsageError("--set and --tables go with --rules. Add, for example, --rules casino.")
    return make_config(typed)


def _flagged_tables(preset: str, assignments: list[str], count: int | None) -> list[dict[str, Any]]:
    try:
        rules = typed_rules(preset, assignments)
    except Refusal as refusal:
        raise UsageError(refusal.message) from None
    table = house_table(rules.preset) | {"rules": rules.model_dump()}
    return [table | {"name": f"{rules.preset}-{n}"} for n in range(1, count + 1)] if count else [table]


async def _host(config: Config) -> None:
    stop = process.stop_signal()
    async with run_server(config) as server:
        request_adapter()  # Built now, and not while the first player waits.
        print(banner(server, config), flush=True)
        process.raise_open_file_limit(config.limits.connections)
        await stop.wait()
        process.log.info("stopping: rounds in play have %g seconds", config.limits.shutdown_seconds)


def _look_after_ledger(path: str, command: str, arguments: list[str]) -> None:
    if command not in _COMMANDS:
        raise UsageError(unknown("command", command, _COMMANDS))
    if len(arguments) != len(_COMMANDS[command].split()):
        raise UsageError(f"Write it as: bj-server {command} {_COMMANDS[command]}".strip())
    with maintenance.existing_ledger(path) as db:
        if command == "check":
            _report(maintenance.audit(db))
        elif command == "token":
            token = new_token()
            maintenance.set_token_hash(db, arguments[0], hash_secret(token))
            print(token)
        elif command == "backup":
            maintenance.back_up(db, Path(arguments[0]))
            print(f"The ledger is copied to {arguments[0]}.")
        else:
            maintenance.set_banned(db, arguments[0], command == "ban")
            print(f"{arguments[0]} is {'banned' if command == 'ban' else 'not banned'}.")


def _report(audit: maintenance.Audit) -> None:
    if audit.faults:
        raise Failure(f"The books do not balance: {'; '.join(audit.faults)}. Restore a backup.")
    held = dollars(audit.player_cash)
    print(f"The books balance. Players: {audit.players:,}, holding {held}. Rounds: {audit.rounds:,}.")

"""`bj-server`: host tables, or look after the ledger."""

import argparse
import gc
import os
import secrets
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import platformdirs

from bj_game.errors import Refusal
from bj_game.money import DOLLAR, dollars
from bj_game.rules import typed_rules
from bj_protocol.command_line import Failure, Parser, UsageError, dollars_flag, number_flag, run_command, user_folder
from bj_protocol.requests import request_adapter
from bj_server import process
from bj_server.accounts import hash_secret, new_token
from bj_server.app import run_server
from bj_server.banner import banner
from bj_server.config import Config, default_table, make_config, read_config_file
from bj_server.encoder import build_encoders
from bj_server.ledger.sqlite import maintenance

_SETTING_FLAGS = ("host", "port", "db", "cash", "password", "tls_cert", "tls_key", "no_limits", "web")


def main() -> int:
    """Run the command and return its exit status."""
    return run_command("bj-server", _run)


def _run() -> None:
    # The settings may stand on either side of a command, so they are read first.
    flags, rest = _settings_parser().parse_known_args()
    _parser().parse_args(rest, flags)
    config = _config(flags)
    if flags.command:
        with maintenance.existing_ledger(str(config.db)) as db:
            print(flags.run(db, flags))
    else:
        with process.logging_to_stderr():
            process.run(_host(config))


def _parser() -> Parser:
    parser = Parser(
        prog="bj-server", description="Host blackjack tables, for play money.", parents=[_settings_parser()]
    )
    about = "These work while the server runs: give them its --db or --config."
    commands = parser.add_subparsers(title="commands", description=about, dest="command", metavar="[COMMAND]")
    for name, argument, purpose, run in (
        ("check", None, "check that the books balance", _check),
        ("token", "NAME", "give a player a new token", _token),
        ("ban", "NAME", "shut a player out", _ban),
        ("unban", "NAME", "let a player back in", _ban),
        ("backup", "FILE", "copy the ledger to a new file", _backup),
    ):
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(run=run)
        if argument:
            command.add_argument(argument.lower(), metavar=argument)
    return parser


def _settings_parser() -> Parser:
    parser = Parser(prog="bj-server", add_help=False)
    add = parser.add_argument
    add("--host", help="address to listen on (127.0.0.1); 0.0.0.0 lets other machines in")
    add("--port", type=number_flag(0, 65535), help="port to listen on (8765); 0 picks a free one")
    add("--config", type=Path, metavar="FILE", help="a TOML file of settings; flags win over it")
    add("--db", metavar="PATH", help="the ledger's file, or :memory: (in your data folder)")
    add(
        "--cash",
        type=lambda typed: dollars_flag(typed) // DOLLAR,
        metavar="DOLLARS",
        help="what a new player starts with (100)",
    )
    parser.add_rule_flags("open only this game")
    add("--tables", type=number_flag(1, 100_000), metavar="N", help="open N tables of that game")
    add("--password", metavar="TEXT", help="needed to connect; or set BJ_PASSWORD")
    add("--tls-cert", metavar="FILE", help="serve wss:// with this PEM certificate")
    add("--tls-key", metavar="FILE", help="and this key")
    add("--no-web", dest="web", action="store_false", default=None, help="do not hand out the page for browsers")
    add("--no-limits", action="store_true", default=None, help="for benchmarks and bot arenas")
    return parser


def _config(flags: argparse.Namespace) -> Config:
    typed: dict[str, Any] = read_config_file(flags.config) if flags.config else {}
    if password := os.environ.get("BJ_PASSWORD"):
        typed["password"] = password
    typed |= {name: getattr(flags, name) for name in _SETTING_FLAGS if getattr(flags, name) is not None}
    typed["db"] = typed["db"] if "db" in typed else user_folder(platformdirs.user_data_path, "--db") / "ledger.db"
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
    table = default_table(rules.preset) | {"rules": rules.model_dump()}
    return [table | {"name": f"{rules.preset}-{n}"} for n in range(1, count + 1)] if count else [table]


async def _host(config: Config) -> None:
    stop = process.stop_signal()
    async with run_server(config) as server:
        request_adapter()  # Built now, and not while the first player waits.
        build_encoders()
        gc.freeze()  # What is here by now stays, so no collection need look at it again.
        print(banner(server, config), flush=True)
        process.raise_open_file_limit(config.limits.connections)
        await stop.wait()
        process.log.info("stopping: rounds in play have %g seconds", config.limits.shutdown_seconds)


def _check(db: Connection, _: argparse.Namespace) -> str:
    audit = maintenance.audit(db)
    if audit.faults:
        raise Failure(f"The books do not balance: {'; '.join(audit.faults)}. Restore a backup.")
    held = dollars(audit.player_cash)
    return f"The books balance. Players: {audit.players:,}, holding {held}. Rounds: {audit.rounds:,}."


def _token(db: Connection, flags: argparse.Namespace) -> str:
    token = new_token(secrets.token_bytes)
    maintenance.set_token_hash(db, flags.name, hash_secret(token))
    return token


def _ban(db: Connection, flags: argparse.Namespace) -> str:
    maintenance.set_banned(db, flags.name, flags.command == "ban")
    return f"{flags.name} is {'banned' if flags.command == 'ban' else 'not banned'}."


def _backup(db: Connection, flags: argparse.Namespace) -> str:
    maintenance.back_up(db, Path(flags.file))
    return f"The ledger is copied to {flags.file}."

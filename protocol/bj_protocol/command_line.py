"""What the three commands share: one-line errors, their exit codes, and the flags that choose rules."""

import argparse
import io
import os
import re
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from bj_game.errors import Refusal
from bj_game.money import parse_dollars
from bj_game.text import clean, unknown

if TYPE_CHECKING:
    from bj_game.rules import Rules


class UsageError(Exception):
    """A mistake in flags or config: exit status 2."""


class Failure(Exception):
    """Anything else that stops a command: exit status 1."""


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors are one line, and name the flag that was meant."""

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Read the arguments. An unknown flag is named before anything that its value may be mistaken for."""
        for word in takewhile("--".__ne__, sys.argv[1:] if args is None else args):
            flag = word.partition("=")[0]
            if re.fullmatch(r"--\S+", flag) and not any(known.startswith(flag) for known in self._flags()):
                raise UsageError(unknown("flag", flag, self._flags()))
        return super().parse_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        """Raise the mistake instead of printing the usage."""
        raise UsageError(message if message.endswith((".", "?")) else f"{message}. See {self.prog} --help.")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            raise UsageError(unknown(action.dest, value, action.choices))

    def add_rule_flags(self, about: str) -> None:
        """Add `--rules` and `--set`."""
        self.add_argument("--rules", metavar="PRESET", help=f"{about}: casino, five-card or pot")
        self.add_argument(
            "--set",
            metavar="FIELD=VALUE",
            action="append",
            default=[],
            help="change one rule; may be repeated",
        )

    def _flags(self) -> list[str]:
        parsers: list[Any] = [self]
        for action in self._actions:
            parsers += action.choices.values() if isinstance(action.choices, dict) else []
        flags = (flag for parser in parsers for action in parser._actions for flag in action.option_strings)
        return sorted(set(flags))


def flagged_rules(flags: argparse.Namespace) -> "Rules":
    """Return the rules that `--rules` and `--set` ask for."""
    from bj_game.rules import typed_rules  # This brings in pydantic, which the first paint must not wait for.

    try:
        return typed_rules("casino" if flags.rules is None else flags.rules, flags.set)
    except Refusal as refusal:
        raise UsageError(refusal.message) from None


def dollars_flag(typed: str) -> int:
    """Read a flag's dollars as cents."""
    try:
        return parse_dollars(typed)
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(refusal.message) from None


def number_flag(least: int, most: int) -> Callable[[str], int]:
    """Return a reader of a flag's whole number, from `least` to `most`."""

    def read(typed: str) -> int:
        digits = typed.replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 30 and least <= int(digits) <= most):
            raise argparse.ArgumentTypeError(f"it should be a whole number from {least:,} to {most:,}.")
        return int(digits)

    return read


def user_folder(kind: Callable[..., Path], way_round: str) -> Path:
    """Return our folder of a `platformdirs` kind, or fail with the flag or variable that does without it."""
    with suppress(RuntimeError):
        if (folder := kind("bj-table", appauthor=False)).parts[0] != "~":
            return folder
    raise Failure(f"This user has no home folder to keep files in. Set HOME, or use {way_round}.")


def run_command(name: str, command: Callable[[], None]) -> int:
    """Run a command and return its exit status, with any failure as one line on standard error."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A script's background jobs start with it ignored.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))  # So that it tidies up as it goes.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        command()
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains as it exits.
    except KeyboardInterrupt:
        return 130
    except (UsageError, Failure, Refusal, OSError) as error:
        print(f"{name}: {clean(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    return 0

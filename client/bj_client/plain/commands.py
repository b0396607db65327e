"""The commands that can be typed at any question."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bj_client.coach.advice import count_line
from bj_client.plain import lines
from bj_client.plain.console import Console
from bj_client.player.asker import Quit
from bj_client.player.host_actions import HOST_ACTIONS
from bj_client.player.questions import Question
from bj_client.player.table_client import TableClient
from bj_game.errors import Refusal
from bj_game.text import unknown
from bj_protocol.rules_in_words import rule_sentences
from bj_protocol.settings import Settings
from bj_protocol.state import State

_Lines = list[str] | None


class _Command(NamedTuple):
    arguments: str
    purpose: str
    run: Callable[[str], Awaitable[_Lines] | _Lines]
    is_in_solo: bool = True


def is_command(line: str) -> bool:
    """Tell a command from an answer."""
    return line.strip().startswith("/") or line.strip().lower() in ("hint", "help", "quit")


class Commands:
    """Each command is given the rest of its line, and returns any lines to print."""

    def __init__(self, client: TableClient, console: Console) -> None:
        self._client, self._console = client, console
        playing = self._playing_commands()
        last = {"quit": _Command("", "stop playing", self._quit), "help": _Command("", "this list", self._help)}
        if client.now.is_solo:
            self._commands = {name: each for name, each in playing.items() if each.is_in_solo} | last
        else:
            self._commands = playing | self._lobby_commands() | last | self._host_commands()

    async def run(self, line: str) -> None:
        """Carry out a command, or say why not."""
        word, _, rest = line.strip().removeprefix("/").partition(" ")
        try:
            self._console.say(*await self._carry_out(word.lower(), rest.strip()) or [])
        except Refusal as refusal:
            self._console.say(refusal.message)

    def _playing_commands(self) -> dict[str, _Command]:
        client = self._client
        return {
            "say": _Command(" TEXT", "talk to the table", client.chat),
            "hint": _Command("", "the coach's value for each move; the / may be left out", self._hint),
            "train": _Command("", "turn on or off a word from the coach after a mistake", self._train),
            "chart": _Command("", "basic strategy for this table's rules", lambda _: client.chart()),
            "count": _Command("", "turn on or off the Hi-Lo count", self._count),
            "table": _Command("", "show every seat, and your score", self._table),
            "rules": _Command("", "show the rules", lambda _: rule_sentences(self._at_table()[1])),
            "sitout": _Command("", "let this round go on without you", self._sit_out, is_in_solo=False),
            "mute": _Command(" NAME", "hide a player's chat, or show it again", self._mute),
            "history": _Command("", "your latest rounds", lambda _: client.history()),
        }

    def _lobby_commands(self) -> dict[str, _Command]:
        client = self._client
        create = "make a practice table, like /create ours pot max_bet=20"
        cup = "make a tournament and enter it, like /tournament cup rounds=10 chips=500 advance=2"
        return {
            "top": _Command("", "the leaderboard", lambda _: client.leaderboard()),
            "tables": _Command("", "list the tables", self._tables),
            "join": _Command(" TABLE", "take a seat", lambda table: client.join(table, watch=False)),
            "watch": _Command(" TABLE", "watch without a seat", lambda table: client.join(table, watch=True)),
            "create": _Command(" TABLE [PRESET] [SETTING=VALUE]...", create, self._create),
            "kick": _Command(" NAME", "send a player away from a table that you made", client.kick),
            "tournament": _Command(" NAME [PRESET] [SETTING=VALUE]...", cup, partial(self._create, is_tournament=True)),
            "start": _Command("", "begin the tournament that you are at", lambda _: client.start_tournament()),
            "standings": _Command("", "this tournament's places, or those of one that you name", client.standings),
            "heat": _Command(" NUMBER", "watch another heat", self._heat),
            "leave": _Command("", "go back to the lobby", lambda _: client.leave()),
        }

    def _host_commands(self) -> dict[str, _Command]:
        commands = {}
        for name, action in HOST_ACTIONS.items():
            arguments = "".join(f" {need}" for need in action.needs)
            commands[name] = _Command(arguments, f"as the host, {action.purpose}", partial(self._as_host, name))
        return commands

    async def _carry_out(self, name: str, rest: str) -> _Lines:
        if name not in self._commands:
            return [unknown("command", name, self._commands)]
        if self._commands[name].arguments and not rest:
            return [f"Write it as {self._usage(name)}."]
        result = self._commands[name].run(rest)
        return await result if isinstance(result, Awaitable) else result

    def _usage(self, name: str) -> str:
        return f"/{name}{self._commands[name].arguments}: {self._commands[name].purpose}"

    def _at_table(self) -> tuple[State, Settings]:
        now = self._client.now
        if not (now.state and now.settings):
            raise Refusal("illegal_action", "Join a table first.")
        return now.state, now.settings

    async def _hint(self, _: str) -> _Lines:
        return [hint] if (hint := await self._client.hint()) else None

    def _train(self, _: str) -> _Lines:
        return [self._client.toggle_training()]

    def _count(self, _: str) -> _Lines:
        state = self._at_table()[0]
        self._client.toggle_count()
        return [f"{count_line(state)}." if self._client.now.is_counting else "The count is off."]

    def _table(self, _: str) -> _Lines:
        return lines.table_lines(self._at_table()[0], self._console.write_card)

    def _mute(self, name: str) -> _Lines:
        return [self._client.toggle_mute(name)]

    async def _sit_out(self, _: str) -> None:
        await self._client.answer(Question(self._at_table()[0]), "sit_out")

    async def _tables(self, _: str) -> _Lines:
        return lines.lobby_lines(await self._client.list_tables())

    async def _create(self, words: str, is_tournament: bool = False) -> None:
        name, *rest = words.split()
        preset = rest.pop(0) if rest and "=" not in rest[0] else "casino"
        await self._client.make_table(name, preset, dict(word.partition("=")[::2] for word in rest), is_tournament)

    async def _heat(self, number: str) -> None:
        if not number.isdecimal():
            raise Refusal("bad_message", f"Write it as {self._usage('heat')}.")
        await self._client.watch_heat(int(number))

    async def _as_host(self, name: str, rest: str) -> _Lines:
        action = HOST_ACTIONS[name]
        values = rest.rsplit(maxsplit=len(action.needs) - 1) if action.needs else []  # A name may have spaces.
        if len(values) < len(action.needs):
            return [f"Write it as {self._usage(name)}."]
        return await self._client.as_host(action, values)

    def _help(self, _: str) -> _Lines:
        return [self._usage(name) for name in self._commands if self._client.now.is_host or name not in HOST_ACTIONS]

    def _quit(self, _: str) -> None:
        raise Quit

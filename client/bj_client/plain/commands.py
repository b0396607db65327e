"""The commands that can be typed at any question."""

from collections.abc import Awaitable, Callable

from bj_client.coach.advice import advise, count_line
from bj_client.companion import Companion
from bj_client.options import Quit
from bj_client.plain import lines
from bj_client.plain.console import Console
from bj_client.player.session import Session
from bj_client.player.wording import rule_sentences
from bj_game.errors import Refusal
from bj_game.text import unknown
from bj_protocol.settings import Settings
from bj_protocol.state import State

_HELP = {
    "say": "/say TEXT: talk to the table",
    "hint": "/hint, or hint: the coach's value for each move",
    "train": "/train: turn on or off a word from the coach after a mistake",
    "count": "/count: turn on or off the Hi-Lo count",
    "table": "/table: show every seat",
    "rules": "/rules: show the rules",
    "sitout": "/sitout: let this round go on without you",
    "mute": "/mute NAME: hide a player's chat, or show it again",
    "history": "/history: your latest rounds",
    "top": "/top: the leaderboard",
    "tables": "/tables: list the tables",
    "join": "/join TABLE: take a seat",
    "watch": "/watch TABLE: watch without a seat",
    "create": "/create TABLE [PRESET] [SETTING=VALUE]...: make a practice table, like /create ours pot max_bet=20",
    "kick": "/kick NAME: send a player away from a table that you made",
    "leave": "/leave: go back to the lobby",
    "quit": "/quit: stop playing",
    "help": "/help: this list",
}
_NOT_IN_SOLO = ("sitout", "top", "tables", "join", "watch", "create", "kick", "leave")


def is_command(line: str) -> bool:
    """Tell a command from an answer."""
    return line.strip().startswith("/") or line.strip().lower() in ("hint", "help", "quit")


class Commands:
    """Each command is the method of its name."""

    def __init__(self, session: Session, console: Console, companion: Companion) -> None:
        self._session = session
        self._console = console
        self._companion = companion
        self._help = {name: text for name, text in _HELP.items() if not (session.options.solo and name in _NOT_IN_SOLO)}

    async def run(self, line: str) -> None:
        """Carry out a command, or say why not."""
        word, _, rest = line.strip().removeprefix("/").partition(" ")
        name, rest = word.lower(), rest.strip()
        if name not in self._help:
            self._console.say(unknown("command", name, self._help))
        elif not rest and self._help[name].split()[1].split(":")[0].isupper():
            self._console.say(f"Write it as {self._help[name]}.")
        else:
            command: Callable[[str], Awaitable[None]] = getattr(self, f"_do_{name}")
            try:
                await command(rest)
            except Refusal as refusal:
                self._console.say(refusal.message)

    def _at_table(self) -> tuple[State, Settings]:
        connection = self._session.connection
        if not (connection.state and connection.settings):
            raise Refusal("illegal_action", "Join a table first.")
        return connection.state, connection.settings

    async def _do_help(self, _: str) -> None:
        self._console.say(*self._help.values())

    async def _do_say(self, text: str) -> None:
        await self._session.connection.chat(text)

    async def _do_hint(self, _: str) -> None:
        state, settings = self._at_table()
        advice = await advise(state, settings.rules)
        self._console.say(advice.hint() if advice else "The coach can help when it is your move.")

    async def _do_train(self, _: str) -> None:
        options = self._session.options
        options.train = not options.train
        self._console.say(f"Training is {'on' if options.train else 'off'}.")

    async def _do_count(self, _: str) -> None:
        options, state = self._session.options, self._at_table()[0]
        options.count = not options.count
        self._console.say(f"{count_line(state)}." if options.count else "The count is off.")

    async def _do_table(self, _: str) -> None:
        self._console.say(*lines.table_lines(self._at_table()[0]))

    async def _do_rules(self, _: str) -> None:
        self._console.say(*rule_sentences(self._at_table()[1]))

    async def _do_sitout(self, _: str) -> None:
        await self._session.connection.play("sit_out")

    async def _do_mute(self, name: str) -> None:
        self._console.say(self._companion.toggle_mute(name))

    async def _do_history(self, _: str) -> None:
        self._console.say(*await self._companion.history())

    async def _do_top(self, _: str) -> None:
        self._console.say(*await self._companion.leaderboard())

    async def _do_tables(self, _: str) -> None:
        self._console.say(*lines.lobby_lines(await self._session.connection.list_tables()))

    async def _do_join(self, table: str) -> None:
        await self._session.join_asking(table, False, self._console)

    async def _do_watch(self, table: str) -> None:
        await self._session.join_asking(table, True, self._console)

    async def _do_create(self, words: str) -> None:
        name, *rest = words.split()
        preset = rest.pop(0) if rest and "=" not in rest[0] else "casino"
        await self._companion.make_table(name, preset, dict(word.partition("=")[::2] for word in rest))

    async def _do_kick(self, name: str) -> None:
        await self._session.connection.kick(name)
        self._console.say(f"You have sent {name} away.")

    async def _do_leave(self, _: str) -> None:
        await self._session.connection.leave()

    async def _do_quit(self, _: str) -> None:
        raise Quit

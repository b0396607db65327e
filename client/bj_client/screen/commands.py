"""What the keys do that is not a move: chat, the coach, the lists, making a table, leaving."""

import secrets
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bj_client.player.asker import Quit
from bj_client.player.host_actions import HOST_ACTIONS
from bj_client.player.table_client import TableClient
from bj_client.screen.dialogs import Confirm, Field, Form, Menu, Page, Prompt
from bj_client.screen.styled_text import BOLD, COACH, HINT
from bj_client.screen.window import Window
from bj_game.errors import Refusal
from bj_game.money import dollars
from bj_game.rules import PRESETS
from bj_protocol.rules_in_words import rule_sentences

Answer = TypeVar("Answer")

_KEY_HELP = """\
To bet, type 25, 1k, all, max, half or min, then Enter. Enter alone repeats
the last bet, and arrows adjust it.
H  hit: take a card                     C  coach: the value of each move
S  stand: take no more                  G  guide me: a word after a mistake
D  double the bet, for one last card    #  show the Hi-Lo count
P  split a pair into two hands          T  talk          M  mute a player
R  surrender half the bet               V  your rounds   L  leaderboard
Y  yes    N  no (to insurance)          E  exit table    K  kick a player
O  sit a round out    B  rebuy          Q  quit          PgUp  the whole log
!  the host's menu    =  the chart      L  in a tournament: the standings"""


class Commands:
    """Each method returns at once, with any dialog already in front, and finishes in the background."""

    def __init__(self, window: Window, client: TableClient) -> None:
        self._window = window
        self._model = window.model
        self._client, self._now = client, client.now

    def help(self) -> None:
        """Show the table's rules and all the keys."""
        settings = self._now.settings or self._model.selected
        rules = [" ".join(rule_sentences(settings)), ""] if settings else []
        self._window.show(
            Page(f"How to play{f' at {settings.name}' if settings else ''}", rules + _KEY_HELP.split("\n"))
        )

    def log(self) -> None:
        """Show all of the log."""
        self._window.show(Page("What has happened", [text for _, text in self._model.log], from_end=True))

    def history(self) -> None:
        """Show the player's latest rounds."""
        self._window.start(self._show_page("Your latest rounds", self._client.history))

    def leaderboard(self) -> None:
        """Show who has won most or, at a tournament, its standings."""
        if self._now.settings and self._now.settings.tournament:
            self._window.start(self._show_page("Standings", self._client.standings))
        else:
            self._window.start(self._show_page("Leaderboard: net winnings", self._client.leaderboard))

    def host(self) -> None:
        """Choose one of a host's controls."""
        if not self._now.is_host:
            raise Refusal("not_host", "Only a host has that menu. To become one: bj-server promote NAME")
        labels = {name: action.purpose.capitalize() for name, action in HOST_ACTIONS.items()}
        labels |= {"kick": "Send a player away from this table"} if self._now.settings else {}
        self._then(self._window.show(Menu("As the host", labels)), self._as_host)

    def talk(self) -> None:
        """Take a line of chat."""
        self._then(self._window.show(Prompt("Say: ")), self._client.chat)

    def mute(self) -> None:
        """Choose a player to mute, or to hear again."""
        names = {name: name + " (muted)" * self._now.is_muted(name) for name in self._others()}
        self._then(self._window.show(Menu("Mute, or hear again", names)), self._toggle_mute)

    def kick(self) -> None:
        """Choose a player to send away."""
        if not self._now.is_in_charge:
            raise Refusal("illegal_action", "Only the player who made a table, or a host, can send a player away.")
        names = {name: name for name in self._others()}
        self._then(self._window.show(Menu("Send away", names)), self._client.kick)

    def coach(self) -> None:
        """Show the value of each move."""
        self._window.start(self._hint())

    def chart(self) -> None:
        """Show basic strategy for this table."""
        self._window.start(self._show_page("The chart", self._client.chart))

    def toggle_training(self) -> None:
        """Turn training on or off."""
        self._window.say(self._client.toggle_training(), COACH)

    def join(self, table: str, watch: bool) -> None:
        """Sit or watch, asking for the table's password if need be."""
        self._window.start(self._client.join(table, watch))

    def add_table(self) -> None:
        """Fill in a new table's settings, and sit at it."""
        fields = {
            "name": Field("Name           "),
            "preset": Field("Game          ", "casino", choices=PRESETS),
            "min_bet": Field("Smallest bet   $", "1"),
            "max_bet": Field("Largest bet    $", "500"),
            "practice_cash": Field("Chips each     $", "100"),
            "seats": Field("Seats          ", "7"),
            "password": Field("Password       ", secret=True),
        }
        self._offer_form("A table of your own, with practice chips", fields)

    def add_tournament(self) -> None:
        """Fill in a new tournament's settings, and enter it."""
        fields = {
            "name": Field("Name           ", f"cup-{secrets.token_hex(2)}"),
            "preset": Field("Game          ", "casino", choices=PRESETS),
            "chips": Field("Chips each     $", "1000"),
            "rounds": Field("Rounds a heat  ", "14"),
            "advance": Field("How many go on ", "2"),
            "password": Field("Password       ", secret=True),
        }
        self._offer_form("A tournament", fields)

    def leave(self) -> None:
        """Go back to the lobby."""
        self._after_warning("Leave", lambda: self._window.start(self._client.leave()))

    def quit(self) -> None:
        """Stop playing."""
        self._after_warning("Quit", self._window.end)

    def _after_warning(self, verb: str, go: Callable[[], None]) -> None:
        seat = self._now.state.my_seat if self._now.state else None
        is_in_tournament = seat and self._now.state and self._now.state.table.heat
        if not (seat and (seat.staked or is_in_tournament)):
            go()
            return
        fate = "your hands will stand" if seat.hands else "it goes back to you if no card is dealt"
        warning = (
            "You will be out of the tournament" if is_in_tournament else f"{dollars(seat.staked)} is in play: {fate}"
        )
        answer = self._window.show(Confirm(f"{warning}. {verb}?"))
        answer.add_done_callback(lambda done: go() if done.result() else None)

    def _offer_form(self, title: str, fields: dict[str, Field], error: str = "") -> None:
        async def make(_: bool) -> None:
            typed = {key: field.text.strip() for key, field in fields.items() if field.text.strip()}
            try:
                await self._client.make_table(typed.pop("name", ""), typed.pop("preset"), typed, "rounds" in fields)
            except Refusal as refusal:
                self._offer_form(title, fields, refusal.message)

        self._then(self._window.show(Form(title, [*fields.values()], error)), make)

    def _then(self, answer: Awaitable[Answer | None], use: Callable[[Answer], Awaitable[object]]) -> None:
        async def wait_and_use() -> None:
            if given := await answer:
                await use(given)

        self._window.start(wait_and_use())

    def _others(self) -> list[str]:
        if not (names := self._client.others()):
            raise Refusal("illegal_action", "Nobody else is here.")
        return names

    async def _as_host(self, name: str) -> None:
        if name == "kick":
            self.kick()
            return
        action = HOST_ACTIONS[name]
        lines = await self._client.as_host(action, [await self._value_of(need, name) for need in action.needs])
        if name in ("who", "token"):
            self._window.show(Page(action.purpose.capitalize(), lines))
        else:
            self._window.reply(lines[0], BOLD)

    async def _value_of(self, need: str, action: str) -> str:
        """Have a table or a connected player chosen from a menu, and anything else typed."""
        choices: dict[str, str] = {}
        if need == "TABLE":
            choices = {table.name: table.name for table in await self._client.list_tables()}
        elif need == "NAME" and action != "unban":
            choices = {name: name for name in await self._client.connected_names()} | {"": "(someone who is not here)"}
        if (chosen := await self._window.show(Menu(need.capitalize(), choices)) if choices else "") is None:
            raise Quit
        return chosen or (await self._window.ask(f"{need.capitalize()}: ")).strip()

    async def _toggle_mute(self, name: str) -> None:
        self._window.say(self._client.toggle_mute(name))

    async def _show_page(self, title: str, fetch: Callable[[], Awaitable[list[str]]]) -> None:
        lines = await fetch()
        if not self._model.dialog:
            self._window.show(Page(title, lines))

    async def _hint(self) -> None:
        if hint := await self._client.hint():
            self._window.reply(hint, HINT)

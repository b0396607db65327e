"""What the keys do that is not a move: chat, the coach, the lists, making a table, leaving."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bj_client.player.table_client import TableClient
from bj_client.screen.dialogs import Confirm, Field, Form, Menu, Page, Prompt
from bj_client.screen.styled_text import COACH, HINT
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
O  sit a round out    B  rebuy          Q  quit          PgUp  the whole log"""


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
        """Show who has won most."""
        self._window.start(self._show_page("Leaderboard: net winnings", self._client.leaderboard))

    def talk(self) -> None:
        """Take a line of chat."""
        self._then(self._window.show(Prompt("Say: ")), self._client.chat)

    def mute(self) -> None:
        """Choose a player to mute, or to hear again."""
        names = {name: name + " (muted)" * self._now.is_muted(name) for name in self._others()}
        self._then(self._window.show(Menu("Mute, or hear again", names)), self._toggle_mute)

    def kick(self) -> None:
        """Choose a player to send away."""
        if self._now.settings and self._now.settings.maker != self._now.name:
            raise Refusal("illegal_action", "Only the player who made a table can send a player away.")
        names = {name: name for name in self._others()}
        self._then(self._window.show(Menu("Send away", names)), self._client.kick)

    def coach(self) -> None:
        """Show the value of each move."""
        self._window.start(self._hint())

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
        self._offer_form(fields, "")

    def leave(self) -> None:
        """Go back to the lobby."""
        self._after_warning("Leave", lambda: self._window.start(self._client.leave()))

    def quit(self) -> None:
        """Stop playing."""
        self._after_warning("Quit", self._window.end)

    def _after_warning(self, verb: str, go: Callable[[], None]) -> None:
        seat = self._now.state.my_seat if self._now.state else None
        if not (seat and seat.staked):
            go()
            return
        fate = "your hands will stand" if seat.hands else "it goes back to you if no card is dealt"
        answer = self._window.show(Confirm(f"{dollars(seat.staked)} is in play: {fate}. {verb}?"))
        answer.add_done_callback(lambda done: go() if done.result() else None)

    def _offer_form(self, fields: dict[str, Field], error: str) -> None:
        async def make(_: bool) -> None:
            typed = {key: field.text.strip() for key, field in fields.items() if field.text.strip()}
            try:
                await self._client.make_table(typed.pop("name", ""), typed.pop("preset"), typed)
            except Refusal as refusal:
                self._offer_form(fields, refusal.message)

        self._then(self._window.show(Form("A table of your own, with practice chips", [*fields.values()], error)), make)

    def _then(self, answer: Awaitable[Answer | None], use: Callable[[Answer], Awaitable[object]]) -> None:
        async def wait_and_use() -> None:
            if given := await answer:
                await use(given)

        self._window.start(wait_and_use())

    def _others(self) -> list[str]:
        if not (names := self._client.others()):
            raise Refusal("illegal_action", "Nobody else is here.")
        return names

    async def _toggle_mute(self, name: str) -> None:
        self._window.say(self._client.toggle_mute(name))

    async def _show_page(self, title: str, fetch: Callable[[], Awaitable[list[str]]]) -> None:
        lines = await fetch()
        if not self._model.dialog:
            self._window.show(Page(title, lines))

    async def _hint(self) -> None:
        if hint := await self._client.hint():
            self._window.reply(hint, HINT)

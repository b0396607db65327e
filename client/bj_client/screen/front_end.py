"""The full-screen front end: it turns what a `TableClient` tells it into the log, the bell and the lobby's list."""

import asyncio
import time
from contextlib import suppress

from bj_client.net.connection import ConnectionLost
from bj_client.player.asker import until_quit
from bj_client.player.lobby import usual_table
from bj_client.player.narration import News, dealer_line, insurance_result, is_settlement, result_line
from bj_client.player.questions import BetQuestion, InsuranceQuestion, MoveQuestion, decision_of
from bj_client.player.table_client import TableClient
from bj_client.player.table_state import TableState
from bj_client.player.wording import CardWriter, standings_headline, standings_lines
from bj_client.screen.commands import Commands
from bj_client.screen.dialogs import Page
from bj_client.screen.hands import card_text
from bj_client.screen.keys import Keys
from bj_client.screen.styled_text import ACCENT, ALARM, BOLD, COACH, HIGHLIGHT, PLAIN
from bj_client.screen.terminal import Terminal
from bj_client.screen.window import Window
from bj_game.errors import Refusal
from bj_protocol.replies import Standings
from bj_protocol.settings import Settings
from bj_protocol.state import State

_LOBBY_REFRESH_SECONDS = 1.5
_WAIT_WORTH_A_BELL = 2
_STYLES = {"urgent": BOLD, "chat": ACCENT, "announcement": HIGHLIGHT, "failed": ALARM}


class ScreenFrontEnd(Window):
    """With `watch`, a table that is chosen in the lobby is only watched."""

    def __init__(self, now: TableState, terminal: Terminal, has_bell: bool, watch: bool) -> None:
        super().__init__(now, terminal)
        self.write_card: CardWriter = card_text
        self._now, self._has_bell, self._watch = now, has_bell, watch
        self._failed_proofs: list[str] = []
        self._in_lobby = asyncio.Event()
        self._waiting_since = time.monotonic()

    async def play(self, client: TableClient) -> list[str]:
        """Play until the player quits. Failed proofs, and a solo round that was quit on, are told again after."""
        self.model.log.clear()
        keys = Keys(self, client, Commands(self, client), self._watch)
        self.terminal.on_key, self.terminal.on_paste = keys.press, keys.paste
        self.start(client.follow(self.end))
        self.start(self._keep_lobby_current(client))
        self.refresh()
        try:
            with until_quit():
                await self.ended
            self.close_dialog()
            self.terminal.on_key, before = lambda key: None, self._now.last_settled
            await client.finish()
        finally:
            self.stop_work()
        settled = self._now.last_settled
        if settled is before or not (settled and settled.my_seat):
            return self._failed_proofs
        return [*self._failed_proofs, dealer_line(settled), result_line(settled, settled.my_seat)]

    def tell(self, news: News) -> None:
        """Add news to the log. A round that is proved needs no more than its mark in the header."""
        if news.kind == "failed":
            self._failed_proofs = [*self._failed_proofs[-9:], news.text]
        if news.kind == "coach":
            self.reply(news.text, COACH)
        elif news.kind != "proved":
            self.say(news.text, _STYLES.get(news.kind, PLAIN))

    def show_arrival(self, settings: Settings) -> None:
        """Start a new log. The rules are drawn on the table."""
        self.model.log.clear()

    def show_state(self, state: State, before: State | None) -> None:
        """Log a settlement, and get ready for a new question."""
        if is_settlement(state):
            self.say(dealer_line(state, card_text), PLAIN)
            for seat in sorted(state.table.seats, key=lambda seat: seat is state.my_seat):
                if seat.hands:
                    insured = f" {insurance_result(seat)}" if seat.insurance else ""
                    self.say(result_line(state, seat, card_text) + insured, PLAIN)
        if self.model.bet.typed and not self._now.may_type_bet:
            self.say(f"The bet that you were typing, {self.model.bet.typed}, was not placed.")
            self.model.bet.typed = ""
        if decision_of(state) != decision_of(before):
            self._put_question(was_waiting=not (before and before.actions))

    def show_standings(self, standings: Standings) -> None:
        """Log the headline and, at the end, put the places in front."""
        self.say(standings_headline(standings))
        if standings.status == "finished":
            self.show(Page(standings_headline(standings), standings_lines(standings)))

    def refresh(self) -> None:
        """Paint again, and list the tables if the player is in the lobby."""
        if self._in_lobby.is_set() == bool(self._now.settings):
            self.model.bet.typed = ""
            self.guard.new_question()
            (self._in_lobby.clear if self._now.settings else self._in_lobby.set)()
        self.terminal.repaint()

    def _put_question(self, was_waiting: bool) -> None:
        self.guard.new_question()
        self.model.retire_hints()
        question = self._now.question
        is_my_bet = isinstance(question, BetQuestion) and question.state.table.heat is not None
        is_my_turn = is_my_bet or isinstance(question, MoveQuestion | InsuranceQuestion)
        if is_my_turn and isinstance(self.model.dialog, Page):
            self.close_dialog()
        waited, self._waiting_since = time.monotonic() - self._waiting_since, time.monotonic()
        if is_my_turn and was_waiting and waited >= _WAIT_WORTH_A_BELL and self._has_bell:
            self.terminal.ring()

    async def _keep_lobby_current(self, client: TableClient) -> None:
        model = self.model
        while await self._in_lobby.wait():
            with suppress(Refusal, ConnectionLost):
                tables = await client.list_tables()
                if tables != model.tables:
                    model.tables = tables
                    usual = model.selected or usual_table(tables)
                    model.chosen_table = usual.name if usual else None
                    self.terminal.repaint()
            await asyncio.sleep(_LOBBY_REFRESH_SECONDS)

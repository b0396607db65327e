"""Brings what the server says into the model."""

import asyncio
import time
from contextlib import suppress

from bj_client.companion import Companion, is_out_of_money, usual_table
from bj_client.net.connection import ConnectionLost, Message
from bj_client.player.narration import dealer_line, insurance_result, is_settlement, narrate, result_line, urgent_news
from bj_client.player.session import Notice, Session
from bj_client.player.wording import leave_line, verdict_line
from bj_client.proof.tracker import Verdict
from bj_client.screen.dialogs import Page
from bj_client.screen.hands import card_text
from bj_client.screen.model import is_turn
from bj_client.screen.styled_text import ACCENT, ALARM, BOLD, PLAIN
from bj_client.screen.window import Window
from bj_game.errors import Refusal
from bj_game.vocabulary import IN_PLAY
from bj_protocol.replies import Chat, Joined, Left
from bj_protocol.settings import Settings
from bj_protocol.state import State

_LOBBY_REFRESH_SECONDS = 1.5
_WAIT_WORTH_A_BELL = 2


class Updates:
    """`warnings` are the failed proofs, to be printed again once the screen is gone."""

    def __init__(self, window: Window, session: Session, companion: Companion) -> None:
        self.warnings: list[str] = []
        self._window = window
        self._model = window.model
        self._session = session
        self._companion = companion
        self._in_lobby = asyncio.Event()
        self._in_lobby.set()
        self._waiting_since = time.monotonic()

    async def follow(self) -> None:
        """Take in messages until the session ends."""
        try:
            async for message in self._session.messages():
                self._model.is_online = self._session.is_online
                self._take_in(message)
                self._model.account_cash = self._session.account_cash
                self._window.terminal.repaint()
        except Exception as error:
            self._window.end(error)

    async def keep_lobby_current(self) -> None:
        """List the tables again and again, while they are on the screen."""
        model = self._model
        while await self._in_lobby.wait():
            with suppress(Refusal, ConnectionLost):
                tables = await self._session.connection.list_tables()
                if tables != model.tables:
                    model.tables = tables
                    usual = model.selected or usual_table(tables)
                    model.chosen_table = usual.name if usual else None
                    self._window.terminal.repaint()
            await asyncio.sleep(_LOBBY_REFRESH_SECONDS)

    def _take_in(self, message: Message | Notice) -> None:
        if isinstance(message, State):
            self._take_state(message)
        elif isinstance(message, Chat):
            self._model.speakers.append(message.name)
            if not self._companion.is_muted(message.name):
                self._model.note(f"{message.name}: {message.text}", ACCENT)
        elif isinstance(message, Verdict):
            self._take_verdict(message)
        elif isinstance(message, Joined):
            self._move_to(message.settings)
        elif isinstance(message, Left):
            self._move_to(None)
            self._model.note(leave_line(message), BOLD)
        else:
            self._model.note(message.text, BOLD)

    def _move_to(self, settings: Settings | None) -> None:
        model = self._model
        if settings != model.settings:
            model.state = model.last_settled = model.verdict = model.deadline = None
            if settings:
                model.log.clear()
                model.speakers.clear()
        model.settings = settings
        self._window.guard.new_question()
        if settings:
            self._in_lobby.clear()
        else:
            self._in_lobby.set()

    def _take_state(self, state: State) -> None:
        model, before = self._model, self._model.state
        left = state.table.seconds_left
        model.state, model.deadline = state, None if left is None else time.monotonic() + left
        urgent = urgent_news(state)
        for line in narrate(state, card_text):
            model.note(line, BOLD if line in urgent else PLAIN)
        if is_settlement(state):
            self._take_settlement(state)
        elif state.table.phase in IN_PLAY:
            model.last_settled = None
        if state.you and state.you.decision != (before and before.you and before.you.decision):
            self._take_question(state, was_waiting=not (before and before.actions))
        if model.options.solo and model.settings and not model.is_game_over:
            is_broke = is_out_of_money(state, model.settings)
            model.is_game_over = is_broke or state.table.phase == "closed"
            if is_broke:
                model.note("You are out of money.", BOLD)

    def _take_settlement(self, state: State) -> None:
        self._model.last_settled = state
        self._model.note(dealer_line(state, card_text))
        for seat in sorted(state.table.seats, key=lambda seat: seat is state.my_seat):
            if seat.hands:
                insured = f" {insurance_result(seat)}" if seat.insurance else ""
                self._model.note(result_line(state, seat, card_text) + insured)

    def _take_question(self, state: State, was_waiting: bool) -> None:
        self._window.guard.new_question()
        self._model.typed_bet = ""
        self._model.retire_hints()
        is_my_turn = is_turn(state.actions)
        if is_my_turn and isinstance(self._model.dialog, Page):
            self._window.close_dialog()
        waited, self._waiting_since = time.monotonic() - self._waiting_since, time.monotonic()
        if is_my_turn and was_waiting and waited >= _WAIT_WORTH_A_BELL and not self._model.options.no_bell:
            self._window.terminal.ring()

    def _take_verdict(self, verdict: Verdict) -> None:
        self._companion.note(verdict)
        model = self._model
        if not (model.verdict and model.verdict.status == "failed"):  # A failure stays in the header.
            model.verdict = verdict
        if verdict.status == "failed":
            self.warnings = [*self.warnings[-9:], verdict_line(verdict)]
            model.note(verdict_line(verdict), ALARM)
        elif verdict.status == "unproved":
            model.note(verdict_line(verdict))

"""Prints what happens as it happens, whether or not a question is waiting."""

from bj_client.companion import Companion
from bj_client.net.connection import Message
from bj_client.plain import lines
from bj_client.plain.console import Console
from bj_client.player.narration import is_settlement, narrate
from bj_client.player.session import Notice, Session
from bj_client.player.wording import leave_line, rule_sentences, verdict_line
from bj_client.proof.tracker import Verdict
from bj_protocol.replies import Chat, Joined, Left
from bj_protocol.settings import Settings
from bj_protocol.state import State


class Reporter:
    """`settings` and `state` are the table as far as it has been told, so no question runs ahead of the news."""

    def __init__(self, session: Session, console: Console, companion: Companion) -> None:
        self.settings: Settings | None = None
        self.state: State | None = None
        self.own_settlement: State | None = None
        self._session = session
        self._console = console
        self._companion = companion

    async def run(self) -> None:
        """Report until cancelled. What ends the session is raised in the dialogue."""
        try:
            async for message in self._session.messages():
                self._console.say(*self._lines(message))
        except Exception as error:
            self._console.fail(error)

    def is_caught_up(self) -> bool:
        """Tell whether the connection is up and all that came over it has been told."""
        return self._session.is_online and self.state is self._session.connection.state

    def _lines(self, message: Message | Notice) -> list[str]:
        if isinstance(message, State):
            return self._state_lines(message)
        if isinstance(message, Chat):
            return [] if self._companion.is_muted(message.name) else [f"[chat] {message.name}: {message.text}"]
        if isinstance(message, Verdict):
            self._companion.note(message)
            return [] if message.status == "stacked" else [verdict_line(message)]
        if isinstance(message, Joined):
            is_new, self.settings = message.settings != self.settings, message.settings
            welcome = f"You are at {self.settings.name}. Type /help for the commands."
            return [welcome, *rule_sentences(self.settings)] if is_new else []
        if isinstance(message, Left):
            self.settings = self.state = self.own_settlement = None
            return [leave_line(message)]
        return [message.text]

    def _state_lines(self, state: State) -> list[str]:
        is_first, self.state = self.state is None, state
        has_company = any(seat is not state.my_seat for seat in state.table.seats)
        told = narrate(state) + (lines.table_lines(state) if is_first and has_company else [])
        if not is_settlement(state):
            return told
        if state.my_seat and state.my_seat.hands:
            self.own_settlement = state
        return told + lines.settlement(state)

"""The plain front end: it prints what happens as it happens, while `dialogue` puts the questions."""

import asyncio

from bj_client.plain import lines
from bj_client.plain.console import Console
from bj_client.plain.dialogue import Dialogue
from bj_client.player.asker import until_quit
from bj_client.player.narration import News, is_settlement
from bj_client.player.questions import Idle
from bj_client.player.table_client import TableClient
from bj_client.player.table_state import TableState
from bj_client.player.wording import standings_headline, standings_lines
from bj_protocol.replies import Standings
from bj_protocol.rules_in_words import rule_sentences
from bj_protocol.settings import Settings
from bj_protocol.state import State


class PlainFrontEnd(Console):
    """`deck` is what `Test case?` stacks. With `watch`, a table that is chosen in the lobby is only watched."""

    def __init__(self, now: TableState, deck: str | None, watch: bool) -> None:
        super().__init__()
        self._now, self._deck, self._watch = now, deck, watch
        self._was_offline = False
        self._own_settlements: list[State] = []

    async def play(self, client: TableClient) -> list[str]:
        """Play until the player says no, the input ends, Ctrl-C is pressed, or the game is over."""
        following = asyncio.create_task(client.follow(self.fail))
        try:
            with until_quit():
                await Dialogue(client, self, self._own_settlements, self._deck, self._watch).run()
            await client.finish()
            await self.wait(lambda: client.is_caught_up or not self._now.is_solo)
        finally:
            following.cancel()
        return []

    def tell(self, news: News) -> None:
        """Print news. The five-card handout has no echo of the player's own moves, nor the dealer's routine."""
        if not (news.kind in ("own", "routine") and self._now.is_handout):
            self.say(f"[chat] {news.text}" if news.kind == "chat" else news.text)

    def show_arrival(self, settings: Settings) -> None:
        """Print the table's rules."""
        self._own_settlements.clear()
        self.say(f"You are at {settings.name}. Type /help for the commands.", *rule_sentences(settings))

    def show_state(self, state: State, before: State | None) -> None:
        """Print who is there on arrival, the pot in the game of that name, and each settlement."""
        if before is None and any(seat is not state.my_seat for seat in state.table.seats):
            self.say(*lines.table_lines(state))
        if self._now.settings and self._now.settings.rules.preset == "pot":
            self.say(*lines.matched_pot(state))
        self.say(*lines.heat_lines(state, before))
        if before is None and self._now.question is Idle.NOT_STARTED:
            self.say("Type /start once everyone has entered." if self._now.is_in_charge else "Waiting for the start.")
        if is_settlement(state):
            last_look = lines.last_look(state, before) if self._now.is_handout else []
            self.say(*last_look, *lines.settlement(state, self._now.is_handout))
            self._own_settlements[:] = [state] if state.my_seat and state.my_seat.hands else self._own_settlements

    def show_standings(self, standings: Standings) -> None:
        """Print the headline and, at the end, every place."""
        self.say(standings_headline(standings), *standings_lines(standings) * (standings.status == "finished"))

    def refresh(self) -> None:
        """Wake whoever is waiting. Lines that were entered while the connection was lost are dropped."""
        if self._was_offline:
            self.forget_typed()
        self._was_offline = not self._now.is_online
        self.say()

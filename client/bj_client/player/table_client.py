"""The one client under every front end: it follows the table, and carries out what the player asks."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Protocol

from bj_client.coach.advice import advise, chart_of
from bj_client.learner.journal import Journal
from bj_client.net.connection import ConnectionLost, Message
from bj_client.player import wording
from bj_client.player.asker import Asker
from bj_client.player.host_actions import HostAction
from bj_client.player.lobby import table_settings
from bj_client.player.narration import News, is_settlement, narrate
from bj_client.player.questions import Idle, Question, decision_of
from bj_client.player.session import Session
from bj_client.player.table_state import TableState
from bj_client.proof.tracker import Verdict
from bj_game.errors import Refusal
from bj_game.money import dollars
from bj_game.vocabulary import IN_PLAY
from bj_protocol.command_line import UsageError
from bj_protocol.names import name_key
from bj_protocol.records import RoundRecord
from bj_protocol.replies import Balance, Chat, Joined, Left, Listing, Role, Standings
from bj_protocol.requests import MAX_LISTED
from bj_protocol.settings import Settings
from bj_protocol.state import State

_ROUNDS_SHOWN = 20
_SPEAKERS_KEPT = 500
_ENTRANTS_REFRESH_SECONDS = 2


class FrontEnd(Asker, Protocol):
    """A front end, as a `TableClient` sees it."""

    write_card: wording.CardWriter

    async def play(self, client: "TableClient") -> list[str]:
        """Play until the player quits, and return any lines to print after the front end has gone."""

    def tell(self, news: News) -> None:
        """Show a line of news."""

    def show_arrival(self, settings: Settings) -> None:
        """Greet the player at a table."""

    def show_state(self, state: State, before: State | None) -> None:
        """Show what a new state's news did not tell, such as its settlement."""

    def show_standings(self, standings: Standings) -> None:
        """Show a tournament's standings, as a stage starts or at the end."""

    def refresh(self) -> None:
        """Look at the `TableState` again."""


class TableClient:
    """A front end draws `now`, and gives `answer` the player's answer to `now.question`."""

    def __init__(self, session: Session, front_end: FrontEnd, now: TableState, journal: Journal) -> None:
        self.now = now
        now.name, now.account_cash, now.is_host = session.name, session.account_cash, session.is_host
        self._session, self._front_end, self._journal = session, front_end, journal
        self._practice_rounds: deque[RoundRecord] = deque(maxlen=_ROUNDS_SHOWN)
        self._speakers: deque[str] = deque(maxlen=_SPEAKERS_KEPT)
        self._is_waiting = asyncio.Event()
        self._woken_in: State | None = None

    @property
    def is_caught_up(self) -> bool:
        """Whether the connection is up and all that came over it has been told."""
        return self._session.is_online and self.now.state is self._session.connection.state

    async def follow(self, on_failure: Callable[[Exception], None]) -> None:
        """Take in messages until cancelled, or until the session fails."""
        polling = asyncio.create_task(self._keep_entrants_current())
        try:
            async for message in self._session.messages():
                self.now.is_online, self.now.account_cash = self._session.is_online, self._session.account_cash
                self.now.is_host = self._session.is_host
                self._take_in(message)
                (self._is_waiting.set if self.now.question is Idle.NOT_STARTED else self._is_waiting.clear)()
                self._front_end.refresh()
        except Exception as error:
            on_failure(error)
        finally:
            polling.cancel()

    async def answer(self, question: Question, answer: int | str) -> State:
        """Send a bet in cents, or the name of any other answer. In training, a mistake gets a word first."""
        if isinstance(answer, int):
            self.now.last_bet = answer
            return await self._session.connection.bet(answer, question.state)
        advice = await advise(question.state, self._at_table().rules) if self.now.is_training else None
        if review := advice and advice.review(answer):
            self._front_end.tell(News("coach", review))
        if answer in ("insure", "decline"):
            return await self._session.connection.insurance(answer == "insure", question.state)
        return await self._session.connection.play(answer, question.state)

    async def hint(self) -> str | None:
        """Return the coach's value for each move; None if the question was over before it was worked out."""
        state, rules = self.now.state, self._at_table().rules
        if not (advice := state and await advise(state, rules)):
            return "The coach can help when it is your move."
        return advice.hint() if decision_of(state) == decision_of(self.now.state) else None

    async def chart(self) -> list[str]:
        """Return basic strategy for this table's rules."""
        return await asyncio.to_thread(chart_of, self._at_table().rules)

    def toggle_training(self) -> str:
        """Turn training on or off, and say which."""
        self.now.is_training = not self.now.is_training
        return "The coach will speak up after a mistake." if self.now.is_training else "Training is off."

    def toggle_count(self) -> None:
        """Show or hide the Hi-Lo count."""
        self.now.is_counting = not self.now.is_counting

    def toggle_mute(self, name: str) -> str:
        """Hide a player's chat, or show it again, and say which."""
        self.now.muted ^= {name_key(name)}
        return f"{name} is muted." if self.now.is_muted(name) else f"{name} is no longer muted."

    def others(self) -> list[str]:
        """Return the others who sit at the table or have spoken there."""
        seated = [seat.name for seat in self.now.state.table.seats] if self.now.state else []
        return [name for name in dict.fromkeys([*seated, *self._speakers]) if name != self.now.name]

    async def come_back_if_away(self) -> None:
        """Have the table wait for the player again, now that they have pressed a key."""
        state = self.now.state
        if state and state.my_seat and state.my_seat.away and state is not self._woken_in and self.now.is_online:
            self._woken_in = state
            await self._session.connection.sit_in()

    async def chat(self, text: str) -> None:
        """Say something to the table."""
        await self._session.connection.chat(text)

    async def kick(self, name: str) -> None:
        """Send a player away from this table, after a yes."""
        if not self._session.connection.settings:
            raise Refusal("illegal_action", "Join a table first.")
        if await self._front_end.confirm(f"Send {name} away for good?"):
            await self._session.connection.kick(name)
            self._front_end.say(f"You have sent {name} away.")

    async def as_host(self, action: HostAction, values: list[str]) -> list[str]:
        """Use one of a host's controls, and return the lines to show."""
        return await action.carry_out(self._session.connection, self._front_end, values)

    async def connected_names(self) -> list[str]:
        """As a host, return the names of the others who are connected."""
        return [each.name for each in await self._session.connection.who() if each.name != self.now.name]

    async def start_tournament(self) -> None:
        """Begin the tournament that the player is at."""
        await self._session.connection.start(self._at_table().name)

    async def standings(self, table: str = "") -> list[str]:
        """Return a tournament's standings in words; by default, those of the one that the player is at."""
        standings = await self._session.connection.standings(table or self._at_table().name)
        return [wording.standings_headline(standings), *wording.standings_lines(standings)]

    async def watch_heat(self, number: int) -> None:
        """Watch another of this tournament's heats."""
        await self._session.watch_heat(number)

    async def stack_deck(self, cards: list[str]) -> None:
        """Name the next cards at a practice table."""
        await self._session.connection.stack_deck(cards)

    async def history(self) -> list[str]:
        """Return the player's latest rounds in words, newest first."""
        rounds = [*self._practice_rounds, *await self._session.connection.history(_ROUNDS_SHOWN)]
        rounds.sort(key=lambda record: -record.time)
        return wording.history_lines(rounds[:_ROUNDS_SHOWN], self.now.name, self._front_end.write_card)

    async def leaderboard(self) -> list[str]:
        """Return the leaderboard in words."""
        if self.now.is_solo:
            return ["Solo play has no leaderboard."]
        return wording.leaderboard_lines(await self._session.connection.leaderboard(MAX_LISTED))

    async def list_tables(self) -> list[Listing]:
        """Return the lobby's tables."""
        return await self._session.connection.list_tables()

    async def join(self, table: str, watch: bool) -> None:
        """Sit or watch, asking for the table's password if need be."""
        await self._session.join_asking(table, watch)

    async def make_table(self, name: str, preset: str, typed: Mapping[str, str], is_tournament: bool = False) -> None:
        """Open a practice table or a tournament, and sit at it."""
        await self._session.connection.create_table(**table_settings(name, preset, typed, is_tournament))
        await self._session.join(name, password=typed.get("password"))

    async def leave(self) -> None:
        """Go back to the lobby."""
        await self._session.connection.leave()

    async def finish(self) -> None:
        """Settle the hands that a solo player has quit on. At a server, they stand and are settled later."""
        if self.now.is_solo:
            await self._session.play_out()

    def _at_table(self) -> Settings:
        if not self.now.settings:
            raise Refusal("illegal_action", "Join a table first.")
        return self.now.settings

    def _take_in(self, message: Message | News) -> None:
        if isinstance(message, State):
            self._take_state(message)
        elif isinstance(message, Chat):
            self._take_chat(message)
        elif isinstance(message, Standings):
            self.now.standings = message
            self._front_end.show_standings(message)
        elif isinstance(message, Role):
            self._front_end.tell(News("urgent", "You are now a host." if message.host else "You are no longer a host."))
        elif isinstance(message, Verdict):
            self._take_verdict(message)
        elif isinstance(message, Joined):
            self._move_to(message.settings)
        elif isinstance(message, Left):
            self._move_to(None)
            self._front_end.tell(News("urgent", wording.leave_line(message)))
        elif isinstance(message, Balance):
            self._front_end.tell(News("urgent", f"Your account now has {dollars(message.cash)}."))
        else:
            self._front_end.tell(message)

    def _take_chat(self, chat: Chat) -> None:
        self._speakers.append(chat.name)
        if chat.announcement:
            self._front_end.tell(News("announcement", f"{chat.name}, the host, announces: {chat.text}"))
        elif not self.now.is_muted(chat.name):
            self._front_end.tell(News("chat", f"{chat.name}: {chat.text}"))

    async def _keep_entrants_current(self) -> None:
        """Until a tournament starts, its states do not say who else has entered."""
        while await self._is_waiting.wait():
            with suppress(Refusal, ConnectionLost):
                standings = await self._session.connection.standings(self._at_table().name)
                if standings.status == "open" and standings.players != (
                    self.now.standings and self.now.standings.players
                ):
                    self.now.standings = standings
                    self._front_end.tell(News("others", wording.standings_headline(standings)))
            await asyncio.sleep(_ENTRANTS_REFRESH_SECONDS)

    def _move_to(self, settings: Settings | None) -> None:
        now = self.now
        if settings != now.settings:
            now.settings = settings
            now.state = now.last_settled = now.verdict = now.deadline = now.standings = None
            self._speakers.clear()
            if settings:
                self._front_end.show_arrival(settings)

    def _take_state(self, state: State) -> None:
        now, before, left = self.now, self.now.state, state.table.seconds_left
        was_over = now.question is Idle.GAME_OVER
        now.state, now.deadline = state, None if left is None else time.monotonic() + left
        if is_settlement(state) or state.table.phase in IN_PLAY or _heat_of(state) != _heat_of(before):
            now.last_settled = state if is_settlement(state) else None
        for news in narrate(state, self._front_end.write_card):
            self._front_end.tell(news)
        self._front_end.show_state(state, before)
        if now.question is Idle.GAME_OVER and not was_over and state.table.phase == "betting":
            self._front_end.tell(News("urgent", "You are out of money."))

    def _take_verdict(self, verdict: Verdict) -> None:
        now, seen = self.now, verdict.seen
        if not (now.verdict and now.verdict.status == "failed"):  # A failure stays on show.
            now.verdict = verdict
        if (
            seen
            and (seen.practice or (now.settings and now.settings.tournament))
            and any(seat.name == now.name for seat in seen.seats)
        ):
            self._practice_rounds.appendleft(seen)  # The server keeps only rounds for account chips.
        if verdict.status != "stacked":
            self._front_end.tell(News(verdict.status, wording.verdict_line(verdict)))
        try:
            if seen:
                self._journal.note(seen)
        except UsageError as error:
            self._front_end.say(str(error))


def _heat_of(state: State | None) -> tuple[int, int] | None:
    heat = state.table.heat if state else None
    return (heat.stage, heat.number) if heat else None

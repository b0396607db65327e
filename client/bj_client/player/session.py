"""A player's stay on a server, which outlives any one connection."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from bj_client.net.connection import Connection, ConnectionLost, Message
from bj_client.player.asker import Asker, Quit
from bj_client.player.lobby import free_twin
from bj_client.player.narration import News
from bj_client.player.sign_in import Credentials
from bj_game.errors import Refusal
from bj_game.money import dollars, signed
from bj_protocol.command_line import Failure
from bj_protocol.replies import Balance, Left, Role
from bj_protocol.state import State

_FIRST_WAIT = 0.25
_LONGEST_WAIT = 5
_GIVE_UP_SECONDS = 15 * 60
_LEAVE_SECONDS = 2
_PASSING_REFUSALS = ("rate_limited", "storage_failed", "internal_error")


class Session:
    """Read `messages()`, and send through `connection`. With no `credentials`, a lost connection is the end."""

    def __init__(
        self, connection: Connection, credentials: Credentials | None, asker: Asker, table_password: str | None = None
    ) -> None:
        assert connection.welcome is not None
        self.connection = connection
        self.name = connection.welcome.name
        self.account_cash = connection.welcome.cash
        self.is_host = connection.welcome.host
        self._asker = asker
        self._notes: list[News] = []
        self._joining: str | None = None
        self._is_reconnecting = False
        self._credentials = credentials
        self._table_password = table_password
        self._tracker = connection.tracker
        self._entry: tuple[bool, str | None] = (False, None)

    async def aclose(self) -> None:
        """Hang up."""
        await self.connection.aclose()

    @property
    def is_online(self) -> bool:
        """Whether a request could be sent now."""
        return not (self._is_reconnecting or self.connection.is_lost)

    async def join(
        self, table: str, watch: bool = False, password: str | None = None, heat: int | None = None
    ) -> State:
        """Sit at a table or watch it, and come back to it after a lost connection, even one that is lost now."""
        before, self._entry, self._joining = self._entry, (watch, password), table
        try:
            state = await self.connection.join(table, watch=watch, password=password, heat=heat)
        except Refusal:
            self._entry, self._joining = before, None
            raise
        self._joining = None
        return state

    async def enter(self, table: str | None, watch: bool) -> None:
        """Go to `table`, or to a seat that is still held. A stake in play at the held seat comes first."""
        held = self.connection.welcome and self.connection.welcome.table
        try:
            if held and (not table or table.lower() == held.lower()) and not watch:
                await self.join(held, password=self._table_password)  # Needed if the seat is lost in a reconnect.
            elif held and (why := self._reason_to_stay(await self.join(held))):
                self._notes.append(News("urgent", f"{why}, so you are back here."))
            elif wanted := table or held:
                if held:
                    await self.connection.leave()
                await self.join_asking(wanted, watch)
        except ConnectionLost as lost:
            if not lost.may_retry:
                raise

    async def join_asking(self, table: str, watch: bool, password: str | None = None) -> None:
        """Join, asking the player for a password that is missing, or where to go if the table is full."""
        try:
            await self.join(table, watch, password or self._table_password)
        except Refusal as refusal:
            if refusal.code == "table_full":
                await self._go_elsewhere(table, refusal, password)
            elif refusal.code != "wrong_password" or password:
                raise
            elif not self._asker.is_interactive:
                raise Refusal(refusal.code, f"{refusal} Give it with --table-password.") from None
            elif typed := await self._asker.ask(f"Password for {table}: ", secret=True):
                await self.join_asking(table, watch, typed)

    async def watch_heat(self, number: int) -> None:
        """Watch another heat of the tournament that the player is at."""
        if self.connection.settings:
            await self.join(self.connection.settings.name, True, self._entry[1], number)

    def _reason_to_stay(self, held: State) -> str | None:
        settings, seat = self.connection.settings, held.my_seat
        if settings and settings.tournament:
            return f"You are in the tournament {held.table.name}"
        return f"You have {dollars(seat.staked)} in play at {held.table.name}" if seat and seat.staked else None

    async def _go_elsewhere(self, full: str, refusal: Refusal, password: str | None) -> None:
        twin = free_twin(await self.connection.list_tables(), full)
        self._asker.say(refusal.message)
        if twin and await self._asker.confirm(f"Sit at {twin.name} instead?"):
            await self.join_asking(twin.name, False, password)
        elif await self._asker.confirm(f"Watch {full}?"):
            await self.join_asking(full, True, password)

    async def play_out(self) -> None:
        """Stand every hand, and wait until nothing is staked. Solo play does this before it ends."""
        while (state := await self.connection.until(_is_asked_or_clear)).my_seat and state.my_seat.staked:
            if "insurance" in state.actions:
                await self.connection.insurance(False, state)
            else:
                await self.connection.play("stand", state)

    async def messages(self) -> AsyncIterator[Message | News]:
        """Yield all that happens, reconnecting as needed. Raises `Failure` once that cannot succeed."""
        while True:
            try:
                news: list[Message | News] = [await self.connection.receive()]
            except ConnectionLost as lost:
                self._is_reconnecting = True
                if not lost.may_retry or not self._credentials:
                    raise
                yield News("urgent", f"{lost} Reconnecting...")
                news = await self._come_back()
                self._is_reconnecting = False
            for message in news:
                self._keep_track(message)
                yield message
            while self._notes and isinstance(news[-1], State):
                yield self._notes.pop()

    async def farewell(self) -> list[str]:
        """Leave the table, and return the parting lines, which end with the player's cash."""
        connection = self.connection
        state, settings = connection.state, connection.settings
        seat = state.my_seat if state else None
        with suppress(Refusal, Failure, TimeoutError):
            if state:
                self._keep_track(await asyncio.wait_for(connection.leave(), _LEAVE_SECONDS))
        if seat is None or settings is None:
            return [f"You leave with {dollars(self.account_cash)}."]
        in_play = seat.staked if seat.hands else 0
        lines = [f"Your {dollars(in_play)} is still in play: your hands stand, and will be settled."] if in_play else []
        if settings.tournament:
            return [f"You are out of the tournament. You leave with {dollars(self.account_cash)}."]
        if settings.practice_cash is not None and self._credentials:
            return [f"Practice chips stay at the table. You leave with {dollars(self.account_cash)}."]
        return [*lines, f"You leave with {dollars(seat.cash + seat.staked - in_play)}."]

    def _keep_track(self, message: Message | News) -> None:
        settings = self.connection.settings
        if (
            isinstance(message, State)
            and (seat := message.my_seat)
            and settings
            and not (settings.practice_cash or settings.tournament)
        ):
            self.account_cash = seat.cash + seat.staked
        elif isinstance(message, Role):
            self.is_host = message.host
        elif isinstance(message, Left | Balance) and message.cash is not None:
            self.account_cash = message.cash

    async def _come_back(self) -> list[Message | News]:
        table = self.connection.settings.name if self.connection.settings else self._joining
        wait, deadline = _FIRST_WAIT, time.monotonic() + _GIVE_UP_SECONDS
        news: list[Message | News] = []
        while time.monotonic() < deadline:
            await asyncio.sleep(wait * random.uniform(0.5, 1))  # So that a class does not all knock at once.
            wait = min(2 * wait, _LONGEST_WAIT)
            try:
                await self._reconnect(table, news)
                return news
            except ConnectionLost as lost:
                if not lost.may_retry:
                    raise Failure(f"Cannot reconnect: {lost}") from None
            except Refusal as refusal:
                await self._mend_or_give_up(refusal)
        raise Failure("The server has not come back. Your chips are as they were after the last settled round.")

    async def _mend_or_give_up(self, refusal: Refusal) -> None:
        credentials = self._credentials
        assert credentials is not None
        if refusal.code == "wrong_password" and self._asker.is_interactive:
            self._asker.say(f"The server's password has changed. {refusal}")
            with suppress(Quit):
                credentials.password = await self._asker.ask("Password: ", secret=True)
                return
        # A server that cannot tell this client's dead line from another device will notice a dead one in time.
        may_be_own_line = refusal.code == "already_connected" and not credentials.server_knows_sessions
        if not (refusal.code in _PASSING_REFUSALS or may_be_own_line):
            raise Failure(f"Cannot reconnect: {refusal}") from None

    async def _reconnect(self, table: str | None, news: list[Message | News]) -> None:
        assert self._credentials is not None
        await self.connection.aclose()
        self.connection = connection = await self._credentials.connect(self._tracker)
        assert connection.welcome is not None
        cash_before, self.account_cash = self.account_cash, connection.welcome.cash
        self.is_host = connection.welcome.host
        news += await self._catch_up()  # Kept even if the rest fails, since a round is judged only once.
        news += await self._rejoin(table, cash_before)

    async def _rejoin(self, table: str | None, cash_before: int) -> list[Message | News]:
        """Go back to the table, if there was one, and say what came of that."""
        was_staked_on = self._tracker.open_round_id
        try:
            state = await self.join(table, *self._entry) if table else None
        except Refusal as refusal:
            if refusal.code in _PASSING_REFUSALS:
                raise
            why = "It is gone." if refusal.code == "no_such_table" else refusal.message
            told = News("urgent", f"Reconnected, but not to the table {table}. {why}")
            return [told, *self._tracker.give_up(), Left()]
        seat, is_new_round = state and state.my_seat, state and was_staked_on not in (None, state.table.round_id)
        is_refunded = seat and is_new_round and seat.cash == cash_before
        refund = " Your last round was cut short, so your stake is back." if is_refunded else ""
        return [News("urgent", f"Reconnected.{refund}")]

    async def _catch_up(self) -> list[Message | News]:
        """Fetch and judge the round that the player had bet on, if it was settled in the meantime."""
        round_id = self._tracker.open_round_id
        for record in await self.connection.history(1) if round_id else []:
            if record.round_id == round_id:
                net = sum(seat.net for seat in record.seats if seat.name == self.name)
                settled = News("urgent", f"Round {record.round} was settled while you were away: {signed(net)}.")
                return [settled, self._tracker.judge(record)]
        return []


def _is_asked_or_clear(state: State) -> bool:
    return bool(state.actions) or not (state.my_seat and state.my_seat.staked)

"""The typed async client that every front end and bot uses."""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import Unpack

from websockets.asyncio.client import ClientConnection

from bj_client.net.address import THIS_MACHINE, server_url
from bj_client.net.host_requests import HostRequests
from bj_client.net.open_socket import ConnectionLost, open_socket
from bj_client.net.transport import Expected, Transport
from bj_client.proof.tracker import ProofTracker, Verdict
from bj_game.cards import Card
from bj_game.errors import Refusal
from bj_protocol import PROTOCOL_VERSION, replies, requests
from bj_protocol.records import RoundRecord
from bj_protocol.requests import make_request
from bj_protocol.settings import Settings, TableKeywords
from bj_protocol.state import State

__all__ = ["Connection", "ConnectionLost", "Message", "State", "Verdict", "connect"]

Message = (
    State | replies.Chat | replies.Joined | replies.Left | replies.Balance | replies.Standings | replies.Role | Verdict
)

_UNREAD_KEPT = 1000
_MOST_PAGES = 50
_FIRST_STATE_SECONDS = 10
_TRIES_WHEN_TOO_FAST = 5
_SECONDS_WHEN_TOO_FAST = 1


@asynccontextmanager
async def connect(
    address: str = THIS_MACHINE,
    name: str | None = None,
    *,
    token: str | None = None,
    password: str | None = None,
    bot: bool = False,
    trust: str | Path | None = None,
) -> AsyncIterator["Connection"]:
    """Connect to a server for the length of the block and, given a `name`, sign in."""
    async with aclosing(Connection(await open_socket(server_url(address), trust))) as connection:
        if name is not None:
            await connection.hello(name, token=token, password=password, bot=bot)
        yield connection


class Connection(HostRequests):
    """One connection to a server. A method raises `Refusal` if it is refused, or `ConnectionLost`.

    `settings` and `state` are the table's latest, and None in the lobby. A move answers the question in the
    state that it is given, or else the latest one, and is refused as stale if that question is over.
    """

    def __init__(self, socket: ClientConnection, tracker: ProofTracker | None = None) -> None:
        self.welcome: replies.Welcome | None = None
        self.settings: Settings | None = None
        self.state: State | None = None
        self.tracker = tracker or ProofTracker()
        self._unread: deque[Message] = deque(maxlen=_UNREAD_KEPT)
        self._joins_asked = self._refusals = 0
        self._news = asyncio.Event()
        self._transport = Transport(socket, self._take_in, self._news.set)

    @property
    def is_lost(self) -> bool:
        """Whether the connection has ended."""
        return self._transport.lost is not None

    async def aclose(self) -> None:
        """Hang up. A seat that was not left is held for a while."""
        await self._transport.close()

    async def receive(self) -> Message:
        """Return the next message about the table, answers included, or a verdict on a round's proof."""
        await self._wait(lambda: bool(self._unread))
        return self._unread.popleft()

    async def until(self, is_wanted: Callable[[State], object]) -> State:
        """Wait until the latest state is one that `is_wanted`."""
        await self._wait(lambda: self.settings is None or (self.state is not None and bool(is_wanted(self.state))))
        if self.state is None:
            raise Refusal("illegal_action", "You are not at a table.")
        return self.state

    async def questions(self) -> AsyncIterator[State]:
        """Yield the state for each question put to this player, until they are no longer at the table.

        A question comes once, and again if its answer is refused while it is still open.
        """
        asked: tuple[int, int] | None = None

        def is_new(state: State | None) -> bool:
            return bool(state and state.you and state.you.actions and (state.you.decision, self._refusals) != asked)

        while self.settings:
            await self._wait(lambda: self.settings is None or is_new(self.state))
            if self.state and self.state.you:
                asked = (self.state.you.decision, self._refusals)
                yield self.state

    async def about(self) -> replies.About:
        """Ask who the server is."""
        return await self._transport.ask(requests.About(), replies.About)

    async def hello(
        self,
        name: str,
        *,
        token: str | None = None,
        password: str | None = None,
        bot: bool = False,
        takeover: bool = True,
        version: int = PROTOCOL_VERSION,
        session: str | None = None,
    ) -> replies.Welcome:
        """Sign in, opening an account if the name is unused."""
        request = make_request(
            requests.Hello,
            name=name,
            token=token,
            password=password,
            bot=bot,
            takeover=takeover,
            version=version,
            session=session,
        )
        self.welcome = await self._transport.ask(request, replies.Welcome)
        return self.welcome

    async def list_tables(self) -> list[replies.Listing]:
        """Return the tables, the host's first, up to 5,000."""
        page = await self._transport.ask(requests.ListTables(), replies.Tables)
        tables = list(page.tables)
        for _ in range(_MOST_PAGES - 1):
            if page.more and page.tables:
                page = await self._transport.ask(
                    make_request(requests.ListTables, after=tables[-1].name), replies.Tables
                )
                tables += page.tables
        return tables

    async def create_table(self, name: str, **settings: Unpack[TableKeywords]) -> replies.Listing:
        """Open a table, with amounts in cents. It is the server that checks the settings."""
        for key in settings.keys() - requests.CreateTable.model_fields.keys():
            raise TypeError(f"a table has no setting {key!r}")
        request = make_request(requests.CreateTable, name=name, **settings)
        return (await self._transport.ask(request, replies.Tables)).tables[0]

    async def join(
        self, table: str, *, watch: bool = False, password: str | None = None, heat: int | None = None
    ) -> State:
        """Sit at a table, or watch it, and return its state. `heat` picks one of a tournament's to watch."""
        self._joins_asked += 1
        try:
            await self._transport.ask(
                make_request(requests.Join, table=table, watch=watch, password=password, heat=heat), replies.Joined
            )
        finally:
            self._joins_asked -= 1
        try:
            return await asyncio.wait_for(self.until(lambda state: True), _FIRST_STATE_SECONDS)
        except TimeoutError:
            raise ConnectionLost(f"The server let you in at {table}, but never showed the table.", False) from None

    async def leave(self) -> replies.Left:
        """Leave the table. Hands in play stand."""
        return await self._ask_patiently(requests.Leave(), replies.Left)

    async def bet(self, amount: int, state: State | None = None) -> State:
        """Bet `amount` cents, with fresh entropy."""
        entropy = secrets.token_hex(16)
        self.tracker.note_entropy(entropy)
        try:
            return await self._answer(requests.Bet, state, amount=amount, entropy=entropy)
        except Refusal:
            self.tracker.forget_entropy(entropy)
            raise

    async def insurance(self, take: bool, state: State | None = None) -> State:
        """Take or decline insurance."""
        return await self._answer(requests.Insurance, state, take=take)

    async def play(
        self, action: str, state: State | None = None, *, cards: Sequence[str | Card] | None = None
    ) -> State:
        """Send `hit`, `stand`, `double`, `split`, `surrender`, `sit_out` or `rebuy`.

        A stand shows the dealer the hand, or else `cards`, and is forfeit if those are not the ones dealt.
        """
        state = state or self.state
        if cards is None and action == "stand" and state and state.hand:
            cards = state.hand.cards
        shown = {} if cards is None else {"cards": [card.short if isinstance(card, Card) else card for card in cards]}
        return await self._answer(requests.Stand if action == "stand" else requests.Move, state, type=action, **shown)

    async def sit_in(self) -> State:
        """Stop being away."""
        return await self._transport.ask(requests.SitIn(), State)

    async def stack_deck(self, cards: Sequence[str]) -> State:
        """At a practice table, name the next cards to be dealt."""
        return await self._transport.ask(make_request(requests.StackDeck, cards=list(cards)), State)

    async def chat(self, text: str) -> replies.Chat:
        """Say something to the table."""
        return await self._transport.ask(make_request(requests.Chat, text=text), replies.Chat)

    async def kick(self, name: str) -> State:
        """Send a player away from a table that this player made."""
        return await self._transport.ask(make_request(requests.Kick, name=name), State)

    async def history(self, limit: int = 10) -> list[RoundRecord]:
        """Return this player's latest rounds for account chips, newest first."""
        return (await self._transport.ask(make_request(requests.History, limit=limit), replies.History)).rounds

    async def leaderboard(self, limit: int = 10) -> list[replies.Standing]:
        """Return the players who have won most."""
        return (await self._transport.ask(make_request(requests.Leaderboard, limit=limit), replies.Leaderboard)).players

    async def start(self, table: str) -> replies.Standings:
        """Begin a tournament that this player made or, as a host, any."""
        return await self._transport.ask(make_request(requests.Start, table=table), replies.Standings)

    async def standings(self, table: str, *, password: str | None = None) -> replies.Standings:
        """Return where a tournament stands, or how it ended."""
        request = make_request(requests.Standings, table=table, password=password)
        return await self._transport.ask(request, replies.Standings)

    async def _answer(self, kind: type[requests.Decision], state: State | None, **fields: object) -> State:
        state = state or self.state
        decision = state.you.decision if state and state.you else None
        try:
            return await self._ask_patiently(make_request(kind, decision=decision, **fields), State)
        except Refusal:
            self._refusals += 1
            self._news.set()
            raise

    async def _ask_patiently(self, request: requests.Request, expected: type[Expected]) -> Expected:
        """Wait out the rate limit. A refused request changed nothing, so it is safe to send again."""
        for _ in range(_TRIES_WHEN_TOO_FAST - 1):
            try:
                return await self._transport.ask(request, expected)
            except Refusal as refusal:
                if refusal.code != "rate_limited":
                    raise
            await asyncio.sleep(_SECONDS_WHEN_TOO_FAST)
        return await self._transport.ask(request, expected)

    async def _wait(self, is_ready: Callable[[], bool]) -> None:
        while not is_ready():
            if self._transport.lost:
                raise self._transport.lost
            self._news.clear()
            await self._news.wait()

    def _take_in(self, message: replies.AnyReply) -> None:
        if isinstance(message, State) and self.settings:
            self.state = message
            self._unread += (message, *self.tracker.observe(message, self.settings))
        elif isinstance(message, replies.Joined) and self._joins_asked:  # Unasked, it could excuse a rigged shoe.
            self.settings, self.state = message.settings, None
            self.tracker.note_gap()
            self._unread.append(message)
        elif isinstance(message, replies.Left):
            self.settings = self.state = None
            self._unread += self.tracker.give_up() if message.id is None else []
            self.tracker.forget_table()
            self._unread.append(message)
        elif isinstance(message, replies.Chat | replies.Balance | replies.Role) or (
            isinstance(message, replies.Standings) and message.id is None
        ):
            self._unread.append(message)
        self._news.set()

"""One client's connection: each frame is read, carried out and answered before the next."""

import asyncio
import logging
from dataclasses import dataclass, field

from pydantic_core import from_json, to_json
from websockets.exceptions import ConnectionClosed

from bj_game.errors import Refusal
from bj_protocol import PROTOCOL_VERSION, requests
from bj_protocol.close_codes import CLOSE_POLICY, CLOSE_REVOKED, CLOSE_TAKEN_OVER
from bj_server.accounts import Account, Accounts, Passwords, hash_secret, new_token
from bj_server.config import Config
from bj_server.ledger.interface import Ledger, StorageError
from bj_server.limits import RateLimit
from bj_server.lobby import Lobby
from bj_server.net.outbox import Outbox, Socket
from bj_server.room.clock import Clock
from bj_server.room.room import Room

log = logging.getLogger("bj_server")

FEATURES = ("history", "leaderboard", "kick", "smart_dealer")
_BURST_SECONDS = 4
_CHAT_BURST_SECONDS = 15


@dataclass
class Shared:
    """What all connections share."""

    config: Config
    ledger: Ledger
    lobby: Lobby
    accounts: Accounts
    server_password: Passwords
    table_passwords: Passwords
    outbox: Outbox = field(default_factory=Outbox)
    signed_in: dict[int, "Connection"] = field(default_factory=dict)


class Connection:
    """A client from its first frame to its last. It is the `Viewer` that tables send to."""

    account: Account

    def __init__(self, socket: Socket, shared: Shared) -> None:
        self.is_bot = False
        self._socket = socket
        self._shared = shared
        self._token_hash = ""
        self._room: Room | None = None
        self._closing: asyncio.Task[None] | None = None
        self._hello_clock = Clock()
        rate, chats = shared.config.limits.requests_per_second, shared.config.limits.chats_per_minute / 60
        self._requests = RateLimit(rate * _BURST_SECONDS, rate)
        self._excess = RateLimit(rate * _BURST_SECONDS, rate)
        self._chats = RateLimit(max(1, chats * _CHAT_BURST_SECONDS), chats)

    async def run(self) -> None:
        """Serve the client until it is gone, then hold its seat."""
        self._socket.forget_handshake()
        seconds = self._shared.config.limits.hello_seconds
        self._hello_clock.run("hello", seconds, lambda: self.close(CLOSE_POLICY, "No hello in time."))
        try:
            while True:
                await self._answer(await self._socket.recv())
        except ConnectionClosed:
            self._hello_clock.stop()
        finally:
            self._sign_out()

    def send(self, shared: bytes, own: bytes = b"") -> None:
        """Send a text frame without waiting. The part that others are sent too is not copied until it is written."""
        self._shared.outbox.put(self._socket, shared, own)

    def dismiss(self, reason: str) -> None:
        """Tell the player that the table has let them go."""
        self._room = None
        self._reply(None, "left", reason=reason, cash=self.account.cash)

    def close(self, code: int, reason: str) -> None:
        """Start closing. From here on, nothing that the client sends is acted on."""
        if not self._closing:
            log.info("closing a connection from %s: %s", self._socket.address, reason)
            self._closing = asyncio.create_task(self._socket.close(code, reason))
            self._sign_out()

    async def close_if_revoked(self) -> None:
        """Close if the host has banned the name or replaced its token."""
        stored = await self._shared.ledger.find_account(self.account.name)
        if stored is None or stored.banned:
            self.close(CLOSE_REVOKED, "The host has banned this name.")
        elif stored.token_hash != self._token_hash:
            self.close(CLOSE_REVOKED, "The host has given this name a new token.")

    async def _answer(self, frame: str | bytes) -> None:
        if self._closing:
            return
        text = frame if isinstance(frame, str) else ""
        try:
            self._check_rate()
            await self._carry_out(requests.parse_request(text))
        except Refusal as refusal:
            self._refuse(text, refusal.code, refusal.message)
        except StorageError as error:
            log.error("the ledger failed: %s", error)
            self._refuse(text, "storage_failed", "The server could not use its ledger, so nothing changed.")
        except Exception:
            log.exception("unexpected fault in a request from %s", self._socket.address)
            self._refuse(text, "internal_error", "The server hit a fault.")

    def _check_rate(self) -> None:
        if not self._requests.take():
            if not self._excess.take():
                self.close(CLOSE_POLICY, "Too many requests.")
            raise Refusal("rate_limited", "Too many requests. Slow down.")

    async def _carry_out(self, request: requests.AnyRequest) -> None:
        if request.type == "about":
            self._about(request)
        elif request.type == "hello":
            await self._hello(request)
        elif not self._token_hash:
            raise Refusal("hello_first", "Say hello first.")
        elif isinstance(request, requests.TableRequest):
            if self._room is None:
                raise Refusal("illegal_action", "Join a table first.")
            if request.type == "chat" and not self._chats.take():
                raise Refusal("rate_limited", "You are talking too fast. Wait a moment.")
            await self._room.handle(self, request)
        else:
            await self._in_lobby(request)

    async def _in_lobby(self, request: requests.LobbyRequest) -> None:
        lobby, ledger = self._shared.lobby, self._shared.ledger
        if request.type == "join":
            self._join(request)
        elif request.type == "leave":
            self._leave(request)
        elif request.type == "list_tables":
            tables, more = lobby.page(request.after)
            self._reply(request.id, "tables", tables=tables, more=more)
        elif request.type == "create_table":
            room = lobby.create(request, self.account.name)
            self._reply(request.id, "tables", tables=[room.listing()], more=False)
        elif request.type == "history":
            records = await ledger.history(self.account.id, request.limit)
            self._reply(request.id, "history", rounds=[from_json(record) for record in records])
        else:
            self._reply(request.id, "leaderboard", players=await ledger.leaderboard(request.limit))

    def _about(self, request: requests.About) -> None:
        config = self._shared.config
        self._reply(
            request.id,
            "about",
            server_id=self._shared.ledger.server_id,
            version=PROTOCOL_VERSION,
            features=FEATURES + (("account_tables",) if config.account_tables else ()),
            limits=config.limits,
            has_password=bool(config.password),
        )

    async def _hello(self, request: requests.Hello) -> None:
        shared, address = self._shared, self._socket.address
        if self._token_hash:
            raise Refusal("illegal_action", "You have said hello already.")
        if request.version != PROTOCOL_VERSION:
            raise Refusal("unsupported_version", f"This server speaks version {PROTOCOL_VERSION} only.")
        shared.server_password.check(shared.config.password, request.password, address, of="server")
        token = new_token() if request.token is None else request.token
        account = await shared.accounts.sign_in(request.name, token, address)
        if other := shared.signed_in.get(account.id):
            if not request.takeover:
                raise Refusal("already_connected", f"{account.name} is connected already.")
            other.close(CLOSE_TAKEN_OVER, "Another connection has taken over this name.")
        self.account, self.is_bot, self._token_hash = account, request.bot, hash_secret(token)
        shared.signed_in[account.id] = self
        self._hello_clock.stop()
        log.info("%s connected from %s", account.name, address)
        self._reply(request.id, "welcome", name=account.name, token=token, cash=account.cash, table=account.seated_at)

    def _join(self, request: requests.Join) -> None:
        room, here = self._shared.lobby.find(request.table), self._room
        is_seated = here is not None and self not in here.table.watchers
        if is_seated and (request.watch or room is not here):
            raise Refusal("already_seated", f"You have a seat at {self.account.seated_at}. Leave it first.")
        if self.account.is_rebuying:
            raise Refusal("rate_limited", "Your rebuy is being stored. Try again in a moment.")
        if room is not here and not room.table.seat_of(self):
            self._shared.table_passwords.check(room.password, request.password, self._socket.address, of="table")
        room.check_entry(self, request.watch)
        if here and not is_seated:
            here.leave(self)
        self._room = room
        self._reply(request.id, "joined", settings=room.settings)
        room.croupier.safely(lambda: room.enter(self, request.watch))

    def _leave(self, request: requests.Leave) -> None:
        held_at = self.account.seated_at
        room = self._room or (self._shared.lobby.find(held_at) if held_at else None)
        if room is None:
            raise Refusal("illegal_action", "You are not at a table.")
        self._room = None
        room.croupier.safely(lambda: room.leave(self))
        self._reply(request.id, "left", reason="asked", cash=self.account.cash)

    def _sign_out(self) -> None:
        if room := self._room:
            self._room = None
            room.croupier.safely(lambda: room.drop(self))
        if self._token_hash and self._shared.signed_in.get(self.account.id) is self:
            del self._shared.signed_in[self.account.id]
            log.info("%s disconnected", self.account.name)

    def _refuse(self, frame: str, code: str, message: str) -> None:
        self._reply(requests.read_id(frame), "error", code=code, message=message)

    def _reply(self, request_id: int | None, kind: str, **fields: object) -> None:
        reply = {"type": kind, **fields}
        self.send(to_json(reply if request_id is None else reply | {"id": request_id}))

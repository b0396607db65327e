"""What a client may ask of the server, and the strict reading of it."""

import json
from functools import cache
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import Field, TypeAdapter, ValidationError

from bj_game.cards import CARDS
from bj_game.errors import Refusal
from bj_game.money import MAX_BET
from bj_game.text import unknown
from bj_protocol import PROTOCOL_VERSION
from bj_protocol.model import Strict, describe, in_schema, is_wrong_shape
from bj_protocol.names import MAX_NAME
from bj_protocol.settings import Cash, TableName, TableSpec, whole_dollars_in_schema

MAX_CHAT = 300
MAX_LISTED = 100
MAX_HISTORY = 50
TOKEN_LENGTHS = range(32, 129)

_CardName = Annotated[str, in_schema(enum=[*CARDS])]
_Kind = TypeVar("_Kind", bound="Request")


class Request(Strict):
    """Any request. Its one answer repeats the `id`."""

    id: int | None = None


class About(Request):
    """Ask who the server is. Allowed before `hello`."""

    type: Literal["about"] = "about"


class Hello(Request):
    """Sign in, opening an account if the name is unused."""

    type: Literal["hello"] = "hello"
    name: Annotated[str, in_schema(minLength=1, maxLength=MAX_NAME)]
    token: str | None = Field(None, repr=False)
    password: str | None = Field(None, repr=False)
    version: Annotated[int, in_schema(const=PROTOCOL_VERSION)] = PROTOCOL_VERSION
    bot: bool = False
    takeover: bool = True
    session: str | None = Field(None, max_length=64, description="Takes over from a connection that gave the same.")


class ListTables(Request):
    """List a page of tables, starting after the named one."""

    type: Literal["list_tables"] = "list_tables"
    after: str | None = None


class CreateTable(Request, TableSpec):
    """Open a table of one's own."""

    type: Literal["create_table"] = "create_table"


class Join(Request):
    """Sit at a table, take one's held seat back, or watch."""

    type: Literal["join"] = "join"
    table: TableName
    watch: bool = False
    heat: int | None = Field(None, ge=1, description="Which of a tournament's heats to watch.")
    password: str | None = Field(None, repr=False)


class Leave(Request):
    """Leave the table. Hands in play stand."""

    type: Literal["leave"] = "leave"


class Decision(Request):
    """An answer to the table's question. If it quotes `decision`, it answers only that question."""

    decision: int | None = None


class Bet(Decision):
    """Stake `amount` cents on the round, and stir `entropy` into its deal."""

    type: Literal["bet"] = "bet"
    amount: Annotated[int, whole_dollars_in_schema(MAX_BET)]
    entropy: str | None = Field(None, pattern=r"^[0-9a-fA-F]{0,64}$")


class Move(Decision):
    """An answer that needs no more than its name."""

    type: Literal["sit_out", "rebuy", "hit", "double", "split", "surrender"]


class Stand(Decision):
    """Stand, and perhaps show the hand for the dealer to check."""

    type: Literal["stand"] = "stand"
    cards: list[_CardName] | None = None


class Insurance(Decision):
    """Take or decline insurance."""

    type: Literal["insurance"] = "insurance"
    take: bool


class SitIn(Decision):
    """Stop being away, so that the table waits for this seat's bet again. It is never stale."""

    type: Literal["sit_in"] = "sit_in"


class StackDeck(Request):
    """At a practice table, name the next cards to be dealt."""

    type: Literal["stack_deck"] = "stack_deck"
    cards: Annotated[list[_CardName], in_schema(minItems=1)]


class Chat(Request):
    """Say something to the table."""

    type: Literal["chat"] = "chat"
    text: Annotated[str, in_schema(pattern=r"\S")] = Field(max_length=MAX_CHAT)


class ReadBet(Request):
    """Have a bet read as a person typed it, such as `2.5k` or `half`, while one is asked for."""

    type: Literal["read_bet"] = "read_bet"
    text: str = Field(max_length=64)


class Invite(Request):
    """Ask for the QR code of a page's address. A loopback host in it is replaced by one that others can reach."""

    type: Literal["invite"] = "invite"
    url: str = Field(max_length=400, pattern=r"^https?://[!-~]+$", repr=False)


class Kick(Request):
    """Send a player away from a table that one made or, as a host, from any."""

    type: Literal["kick"] = "kick"
    name: str


class History(Request):
    """Ask for one's own latest rounds, newest first."""

    type: Literal["history"] = "history"
    limit: int = Field(10, ge=1, le=MAX_HISTORY)


class Leaderboard(Request):
    """Ask who has won most."""

    type: Literal["leaderboard"] = "leaderboard"
    limit: int = Field(10, ge=1, le=MAX_LISTED)


class Start(Request):
    """Begin a tournament that one made."""

    type: Literal["start"] = "start"
    table: str


class Standings(Request):
    """Ask where a tournament stands. One with a password needs it, from anyone who is not there."""

    type: Literal["standings"] = "standings"
    table: str
    password: str | None = Field(None, repr=False)


class Who(Request):
    """As a host, list a page of the players who are connected, starting after the named one."""

    type: Literal["who"] = "who"
    after: str | None = None


class Give(Request):
    """As a host, add chips to an account. They count as a rebuy."""

    type: Literal["give"] = "give"
    name: str
    amount: Cash


class AboutPlayer(Request):
    """As a host, ban a player, let them back in, or replace their token."""

    type: Literal["ban", "unban", "new_token"]
    name: str


class Announce(Request):
    """As a host, say something to everyone."""

    type: Literal["announce"] = "announce"
    text: Annotated[str, in_schema(pattern=r"\S")] = Field(max_length=MAX_CHAT)


class Lock(Request):
    """As a host, keep new names out, or let them in again."""

    type: Literal["lock"] = "lock"
    locked: bool


class CloseTable(Request):
    """As a host, close a table once its round has ended."""

    type: Literal["close_table"] = "close_table"
    table: str


class NewSeason(Request):
    """As a host, put every account back at the starting chips, once the rounds in play have ended."""

    type: Literal["new_season"] = "new_season"


HostRequest = Who | Give | AboutPlayer | Announce | Lock | CloseTable | NewSeason
GameRequest = Bet | Move | Stand | Insurance
TableRequest = GameRequest | SitIn | StackDeck | Chat | Kick | ReadBet
LobbyRequest = ListTables | CreateTable | Join | Leave | History | Leaderboard | Invite | Start | Standings
AnyRequest = About | Hello | LobbyRequest | TableRequest | HostRequest

REQUESTS: dict[str, type[Request]] = {
    name: model for model in get_args(AnyRequest) for name in get_args(model.model_fields["type"].annotation)
}


@cache
def request_adapter() -> TypeAdapter[AnyRequest]:
    """Return the validator of all requests, which is built on first use."""
    return TypeAdapter(Annotated[AnyRequest, Field(discriminator="type")])


def parse_request(frame: str) -> AnyRequest:
    """Read a frame, or refuse it with the cause."""
    try:
        return request_adapter().validate_json(frame)
    except ValidationError as error:
        raise _refusal(error, _fields_of(frame)) from None


def make_request(kind: type[_Kind], **fields: object) -> _Kind:
    """Return a request to send, or refuse it as the server would."""
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise _bad_field(error, kind, skip=0) from None


def read_id(frame: str) -> int | None:
    """Find the `id` of a frame that may be no valid request."""
    request_id = _fields_of(frame).get("id")
    return request_id if type(request_id) is int else None


def _fields_of(frame: str) -> dict[str, object]:
    try:
        value = json.loads(frame)  # It reads more than pydantic does, so more refusals have their `id`.
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _refusal(error: ValidationError, fields: dict[str, object]) -> Refusal:
    kind = fields.get("type")
    if not isinstance(kind, str):
        return Refusal("bad_message", "A request is one JSON object with a 'type', in a text frame.")
    if kind not in REQUESTS:
        return Refusal("bad_message", unknown("request", kind, REQUESTS))
    if error.errors(include_input=False, include_url=False)[0]["type"] == "json_invalid":
        return Refusal("bad_message", "The request has half a character (a lone surrogate), or is nested too deeply.")
    return _bad_field(error, REQUESTS[kind], skip=1)


def _bad_field(error: ValidationError, kind: type[Request], skip: int) -> Refusal:
    if kind is CreateTable and not is_wrong_shape(error):
        return Refusal("bad_settings", describe(error, TableSpec.model_fields, "setting", skip))
    is_bad_amount = kind is Give and not is_wrong_shape(error) and error.errors()[0]["loc"][-1] == "amount"
    return Refusal("bad_amount" if is_bad_amount else "bad_message", describe(error, kind.model_fields, skip=skip))

"""What a client may ask of the server, and the strict reading of it."""

from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from bj_game.errors import Refusal
from bj_game.text import unknown
from bj_protocol import PROTOCOL_VERSION
from bj_protocol.model import Strict, describe, is_wrong_shape
from bj_protocol.settings import TableSpec

MAX_CHAT = 300
MAX_LISTED = 100
MAX_HISTORY = 50
TOKEN_LENGTHS = range(32, 129)


class Request(Strict):
    """Any request. Its one answer repeats the `id`."""

    id: int | None = None


class About(Request):
    """Ask who the server is. Allowed before `hello`."""

    type: Literal["about"] = "about"


class Hello(Request):
    """Sign in, opening an account if the name is unused."""

    type: Literal["hello"] = "hello"
    name: str
    token: str | None = Field(None, repr=False)
    password: str | None = Field(None, repr=False)
    version: int = PROTOCOL_VERSION
    bot: bool = False
    takeover: bool = True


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
    table: str
    watch: bool = False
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
    amount: int
    entropy: str | None = Field(None, pattern=r"^[0-9a-fA-F]{0,64}$")


class Move(Decision):
    """An answer that needs no more than its name."""

    type: Literal["sit_out", "rebuy", "hit", "double", "split", "surrender"]


class Stand(Decision):
    """Stand, and perhaps show the hand for the dealer to check."""

    type: Literal["stand"] = "stand"
    cards: list[str] | None = None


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
    cards: list[str]


class Chat(Request):
    """Say something to the table."""

    type: Literal["chat"] = "chat"
    text: str = Field(max_length=MAX_CHAT)


class Kick(Request):
    """Send a player away from a table that one made."""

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


GameRequest = Bet | Move | Stand | Insurance
TableRequest = GameRequest | SitIn | StackDeck | Chat | Kick
LobbyRequest = ListTables | CreateTable | Join | Leave | History | Leaderboard
AnyRequest = About | Hello | LobbyRequest | TableRequest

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


def read_id(frame: str) -> int | None:
    """Find the `id` of a frame that may be no valid request."""
    request_id = _fields_of(frame).get("id")
    return request_id if type(request_id) is int else None


def _fields_of(frame: str) -> dict[str, object]:
    try:
        value = from_json(frame)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def _refusal(error: ValidationError, fields: dict[str, object]) -> Refusal:
    kind = fields.get("type")
    if not isinstance(kind, str):
        return Refusal("bad_message", "A request is one JSON object with a 'type', in a text frame.")
    if kind not in REQUESTS:
        return Refusal("bad_message", unknown("request", kind, REQUESTS))
    if kind == "create_table" and not is_wrong_shape(error):
        return Refusal("bad_settings", describe(error, TableSpec.model_fields, "setting", skip=1))
    return Refusal("bad_message", describe(error, REQUESTS[kind].model_fields, skip=1))

"""Messages as JSON. A state is joined from pieces, so that a piece which has not changed is not encoded again."""

from collections.abc import Callable, Iterable
from functools import cache

from pydantic import TypeAdapter

from bj_protocol.events import Event
from bj_protocol.replies import Reply
from bj_protocol.state import SeatView, TableView, You

_STATE_START = b'{"type":"state","seq":%d,"events":[%b],"table":%b%b]}'


def encode(piece: Event | SeatView | TableView | You | None) -> bytes:
    """Return a piece of a state."""
    kind: type = type(piece)
    return _encoder_of(kind)(piece)


def encode_reply(reply: Reply) -> bytes:
    """Return a whole message. One that answers no `id` has none."""
    return _encoder_of(reply.__class__)(reply, exclude={"id"} if reply.id is None else None)


def state_start(seq: int, events: Iterable[Event], table: TableView, seats: Iterable[bytes]) -> bytes:
    """Return the part of a state that everyone is sent. `seats` fill the empty list that `table` ends with."""
    return _STATE_START % (seq, b",".join(map(encode, events)), encode(table).removesuffix(b"]}"), b",".join(seats))


def state_end(you: bytes, request_id: int | None) -> bytes:
    """Return the rest of one viewer's state."""
    return b',"you":%b}' % you if request_id is None else b',"id":%d,"you":%b}' % (request_id, you)


@cache
def _encoder_of(kind: type) -> Callable[..., bytes]:
    return TypeAdapter(kind).serializer.to_json

"""What changed at a table, in order: the game's events, and those that the table adds."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args

from pydantic import Discriminator, Field, Tag

from bj_game.events import CardEvent, GameEvent, HandEvent, MoneyEvent, SeatEvent, ShuffleEvent, TableEvent, VoidEvent


@dataclass
class TimeoutEvent:
    """A seat let a clock run out."""

    kind: Literal["timeout"]
    seat: int


_MODEL_NAMES: dict[str, str] = {
    kind: model.__name__
    for model in get_args(GameEvent | TimeoutEvent)
    for kind in get_args(model.__annotations__["kind"])
}


@dataclass
class UnknownEvent:
    """An event from a newer server."""

    kind: Annotated[str, Field(json_schema_extra={"not": {"enum": [*_MODEL_NAMES]}})]


def _model_name(event: Any) -> str:
    kind = event.get("kind") if isinstance(event, dict) else getattr(event, "kind", None)
    return _MODEL_NAMES.get(str(kind), "UnknownEvent")


Event = Annotated[
    Annotated[CardEvent, Tag("CardEvent")]
    | Annotated[HandEvent, Tag("HandEvent")]
    | Annotated[MoneyEvent, Tag("MoneyEvent")]
    | Annotated[SeatEvent, Tag("SeatEvent")]
    | Annotated[TimeoutEvent, Tag("TimeoutEvent")]
    | Annotated[ShuffleEvent, Tag("ShuffleEvent")]
    | Annotated[VoidEvent, Tag("VoidEvent")]
    | Annotated[TableEvent, Tag("TableEvent")]
    | Annotated[UnknownEvent, Tag("UnknownEvent")],
    Discriminator(_model_name),
]

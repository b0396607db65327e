"""What changed at a table, in order. Events are the same for every viewer, so they hold no secret."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Discriminator, Field, Tag

from bj_game.vocabulary import Open, VoidReason
from bj_protocol.model import Tolerant


class CardEvent(Tolerant):
    """A card is dealt. `seat` is null for the dealer, and `card` is null if it is face down."""

    kind: Literal["card"]
    seat: int | None
    hand: int | None
    card: str | None


class HandEvent(Tolerant):
    """A move is made on a hand, or the hand ends as a bust or a natural."""

    kind: Literal["hit", "stand", "double", "split", "surrender", "bust", "natural"]
    seat: int
    hand: int


class CheatedEvent(Tolerant):
    """A player showed cards that were not dealt to the hand, and forfeits it."""

    kind: Literal["cheated"]
    seat: int
    hand: int


class MoneyEvent(Tolerant):
    """A seat bets, insures (0 declines) or rebuys, for `amount` cents."""

    kind: Literal["bet", "insurance", "rebuy"]
    seat: int
    amount: int


class SeatEvent(Tolerant):
    """A player comes, goes or sits a round out. The seat may be gone from the state, so it is named."""

    kind: Literal["joined", "left", "dropped", "returned", "sit_out", "sit_in"]
    seat: int
    name: str


class TimeoutEvent(Tolerant):
    """A seat let a clock run out."""

    kind: Literal["timeout"]
    seat: int


class ShuffleEvent(Tolerant):
    """Cards return to the shoe: all of them before a round, or the discards when it runs out in one."""

    kind: Literal["shuffle"]
    reason: Open[Literal["low", "empty"]] = "low"


class StackedEvent(Tolerant):
    """All cards return to the shoe, and the next ones are chosen."""

    kind: Literal["stacked"]


class BankBrokenEvent(Tolerant):
    """The dealer cannot cover the smallest bet, so the table closes until it has a fresh bank."""

    kind: Literal["bank_broken"]


class VoidEvent(Tolerant):
    """The round does not count, and every stake goes back."""

    kind: Literal["void"]
    reason: Open[VoidReason] = "internal_error"


class TableEvent(Tolerant):
    """Betting opens, the dealer's cards are turned up, the round is settled, or the server is stopping."""

    kind: Literal["betting", "reveal", "settled", "closing"]


class UnknownEvent(Tolerant):
    """An event from a newer server."""

    kind: str = Field(json_schema_extra=lambda schema: schema.update({"not": {"enum": [*_MODEL_NAMES]}}))


def _model_name(event: Any) -> str:
    kind = event.get("kind") if isinstance(event, dict) else getattr(event, "kind", None)
    return _MODEL_NAMES.get(str(kind), "UnknownEvent")


AnyEvent = (
    Annotated[CardEvent, Tag("CardEvent")]
    | Annotated[HandEvent, Tag("HandEvent")]
    | Annotated[CheatedEvent, Tag("CheatedEvent")]
    | Annotated[MoneyEvent, Tag("MoneyEvent")]
    | Annotated[SeatEvent, Tag("SeatEvent")]
    | Annotated[TimeoutEvent, Tag("TimeoutEvent")]
    | Annotated[ShuffleEvent, Tag("ShuffleEvent")]
    | Annotated[StackedEvent, Tag("StackedEvent")]
    | Annotated[BankBrokenEvent, Tag("BankBrokenEvent")]
    | Annotated[VoidEvent, Tag("VoidEvent")]
    | Annotated[TableEvent, Tag("TableEvent")]
    | Annotated[UnknownEvent, Tag("UnknownEvent")]
)
Event = Annotated[AnyEvent, Discriminator(_model_name)]

_MODEL_NAMES: dict[str, str] = {
    kind: model.__name__
    for model, _tag in map(get_args, get_args(AnyEvent))
    for kind in get_args(model.model_fields["kind"].annotation)
}

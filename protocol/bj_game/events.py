"""What a game reports. Everyone is sent the same events, so they never hold a face-down card."""

from dataclasses import dataclass
from typing import Literal

from bj_game.vocabulary import Open, Play, VoidReason


@dataclass
class CardEvent:
    """A card is dealt. `seat` is null for the dealer, and `card` is null if it is face down."""

    kind: Literal["card"]
    seat: int | None
    hand: int | None
    card: str | None


@dataclass
class HandEvent:
    """A move is made on a hand, or it ends as a bust, as a natural, or forfeit for showing other cards."""

    kind: Literal[Play, "bust", "natural", "cheated"]
    seat: int
    hand: int


@dataclass
class MoneyEvent:
    """A seat bets, insures (0 declines), rebuys or forfeits its turn to bet, for `amount` cents."""

    kind: Literal["bet", "insurance", "rebuy", "forfeit"]
    seat: int
    amount: int


@dataclass
class SeatEvent:
    """A player comes, goes or sits a round out. The seat may be gone from the state, so it is named."""

    kind: Literal["joined", "left", "dropped", "returned", "sit_out", "sit_in"]
    seat: int
    name: str


@dataclass
class ShuffleEvent:
    """Cards return to the shoe: all of them before a round, or the discards when it runs out in one."""

    kind: Literal["shuffle"]
    reason: Open[Literal["low", "empty"]] = "low"


@dataclass
class VoidEvent:
    """The round does not count, and every stake goes back."""

    kind: Literal["void"]
    reason: Open[VoidReason] = "internal_error"


@dataclass
class TableEvent:
    """Something happens to the whole table."""

    kind: Literal["betting", "stacked", "reveal", "settled", "bank_broken", "closing"]


GameEvent = CardEvent | HandEvent | MoneyEvent | SeatEvent | ShuffleEvent | VoidEvent | TableEvent

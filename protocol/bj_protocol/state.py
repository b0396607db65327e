"""The whole state of a table, as one viewer is sent it. A face-down card is null."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from bj_game.view import DealerView, OwnHand, PlayerView, Turn
from bj_game.vocabulary import Action, Open, Phase
from bj_protocol.events import Event
from bj_protocol.model import Tolerant


@dataclass
class Shoe:
    """The undealt cards. `counts` and `commit` are fixed as betting opens."""

    remaining: int
    counts: str
    commit: str


@dataclass
class SeatView(PlayerView):
    """A taken seat. `cash` is what the player has outside the pot."""

    bot: bool
    connected: bool
    away: bool

    @property
    def staked(self) -> int:
        """The cents that this seat has in the pot."""
        if self.net is not None:
            return 0
        return (sum(hand.bet for hand in self.hands) or self.bet) + self.insurance


@dataclass
class Proof:
    """What it takes to deal a round again: the seed, the betting seats' entropy, and the cards in order."""

    seed: str
    entropy: list[str]
    cards: list[str]


@dataclass
class HeatView:
    """Where a tournament's heat stands. `going_on` has the seats that would go on if it ended now, best first."""

    stage: int
    stages: int
    round: int
    rounds: int
    number: int
    heats: int
    bettor: int | None
    going_on: list[int]


@dataclass
class TableView:
    """The public part of a state."""

    name: str
    round: int
    round_id: str
    phase: Open[Phase]
    pot: int
    shoe: Shoe
    dealer: DealerView
    turn: Turn | None
    seconds_left: float | None
    proof: Proof | None
    heat: HeatView | None = None
    seats: list[SeatView] = field(default_factory=list)

    def seat(self, number: int | None) -> SeatView | None:
        """Return the seat with this number, if it is taken."""
        return next((seat for seat in self.seats if seat.seat == number), None)


@dataclass
class You:
    """The private part of a state: this player's cards, and the question put to them."""

    seat: int
    decision: int
    actions: list[Open[Action]]
    min_bet: int | None
    max_bet: int | None
    hands: list[OwnHand]


class State(Tolerant):
    """Sent to everyone at a table after every change. `you` is null for a watcher."""

    type: Literal["state"] = "state"
    id: int | None = None
    seq: int = Field(description="Rises with each change at this table.")
    table: TableView
    events: list[Event]
    you: You | None

    @property
    def my_seat(self) -> SeatView | None:
        """This player's seat; None for a watcher."""
        return self.table.seat(self.you.seat) if self.you else None

    @property
    def actions(self) -> list[Action]:
        """The game requests that would be accepted now."""
        return self.you.actions if self.you else []

    @property
    def hand(self) -> OwnHand | None:
        """This player's hand that is being asked, if it is their turn."""
        you, turn = self.you, self.table.turn
        if you and turn and turn.seat == you.seat and 0 <= turn.hand < len(you.hands):
            return you.hands[turn.hand]
        return None

    @property
    def up_card(self) -> str | None:
        """The dealer's second card, if it is face up."""
        return next(iter(self.table.dealer.cards[1:]), None)

    def is_out_of_money(self, min_bet: int) -> bool:
        """Tell whether betting is open, and this player can neither afford a bet nor rebuy."""
        seat = self.my_seat
        is_short = seat is not None and seat.cash + seat.bet < min_bet
        return is_short and self.table.phase == "betting" and not self.actions

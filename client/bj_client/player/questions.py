"""What the player is being asked, in a form that any front end can draw."""

from dataclasses import dataclass
from enum import Enum, auto

from bj_game.money import DOLLAR, read_bet
from bj_game.view import OwnHand
from bj_game.vocabulary import MOVES, Play
from bj_protocol.state import State


class Idle(Enum):
    """Why there is nothing to answer."""

    OFFLINE = auto()
    IN_LOBBY = auto()
    WATCHING = auto()
    WAITING = auto()
    NOT_STARTED = auto()
    OUT_OF_MONEY = auto()
    GAME_OVER = auto()


@dataclass(frozen=True)
class Question:
    """Something to answer, and the state that asks it."""

    state: State


@dataclass(frozen=True)
class BetQuestion(Question):
    """Answered with cents, from `least` to `most`."""

    cash: int
    least: int
    most: int

    def nearest(self, amount: int | None) -> int:
        """Return the legal bet that is closest to `amount`."""
        return max(self.least, min((amount or 0) // DOLLAR * DOLLAR, self.most))

    def read(self, typed: str) -> int:
        """Read a typed bet as cents, or refuse it before the server has to."""
        return read_bet(typed, self.cash, self.least, self.most)


@dataclass(frozen=True)
class RebuyQuestion(Question):
    """Answered with `rebuy`."""


@dataclass(frozen=True)
class InsuranceQuestion(Question):
    """Answered with `insure` or `decline`."""

    hand: OwnHand
    cost: int


@dataclass(frozen=True)
class MoveQuestion(Question):
    """Answered with one of `moves`, for the player's hand at `index`."""

    hand: OwnHand
    index: int
    moves: list[Play]


def question_in(state: State) -> Question | None:
    """Return what a state asks of its player."""
    you, seat, turn = state.you, state.my_seat, state.table.turn
    if not (you and seat):
        return None
    if "bet" in you.actions:
        return BetQuestion(state, seat.cash, you.min_bet or 0, you.max_bet or 0)
    if "rebuy" in you.actions:
        return RebuyQuestion(state)
    if "insurance" in you.actions and you.hands:
        return InsuranceQuestion(state, you.hands[0], seat.bet // 2)
    if "stand" in you.actions and state.hand and turn:
        return MoveQuestion(state, state.hand, turn.hand, [move for move in MOVES if move in you.actions])
    return None


def decision_of(state: State | None) -> tuple[str, int] | None:
    """Return what tells one question from the next, even across a server's restart."""
    return (state.table.round_id, state.you.decision) if state and state.you else None

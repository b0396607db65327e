"""All that can be asked of a game. Commands are plain data, so a list of them plays a round again."""

from dataclasses import dataclass

from bj_game.cards import Card
from bj_game.vocabulary import Play, VoidReason


class Command:
    """Any command."""


@dataclass
class Sit(Command):
    """A player takes a free seat, with their chips."""

    seat: int
    name: str
    cash: int


@dataclass
class Leave(Command):
    """A player with no hand in play gives the seat up, and gets any bet back."""

    seat: int


@dataclass
class AddChips(Command):
    """A player gets the chips of a rebuy."""

    seat: int
    amount: int


@dataclass
class SetChips(Command):
    """At a closed table, a player's chips are counted out afresh."""

    seat: int
    cash: int


@dataclass
class OpenBetting(Command):
    """A round starts, unless the bank is broken. With `fresh_bank`, the bank is first filled again.

    With a `first_bettor`, seats bet in turn from that one on, and none may sit out.
    """

    fresh_bank: bool = False
    first_bettor: int | None = None


@dataclass
class Close(Command):
    """The table is cleared between deals, and any bets go back."""


@dataclass
class Stack(Command):
    """All cards return to the shoe, and these come first."""

    cards: list[Card]


@dataclass
class Bet(Command):
    """A seat stakes its bet for the round, in cents."""

    seat: int
    amount: int


@dataclass
class SitOut(Command):
    """A seat lets the deal go ahead without it, though it may still bet until then."""

    seat: int


@dataclass
class Forfeit(Command):
    """A seat whose turn it is to bet is not dealt in, and loses the smallest bet."""

    seat: int


@dataclass
class Deal(Command):
    """Betting ends, and those who bet get their cards."""


@dataclass
class Insure(Command):
    """A seat takes or declines insurance, for half its bet."""

    seat: int
    take: bool


@dataclass
class Move(Command):
    """A seat plays the hand whose turn it is. One that stands may show its cards."""

    seat: int
    action: Play
    shown: list[Card] | None = None


@dataclass
class StandAll(Command):
    """Every open hand of a seat stands, in turn or not, and insurance is declined."""

    seat: int


@dataclass
class DealerTurn(Command):
    """The dealer draws one card or, if it wants none, the round is judged. A replay gives a smart dealer's `choice`."""

    choice: bool | None = None


@dataclass
class Void(Command):
    """A round that is not yet settled is judged not to count."""

    reason: VoidReason


@dataclass
class Settle(Command):
    """A judged round is paid, and every card is turned up."""

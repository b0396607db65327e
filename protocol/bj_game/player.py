"""A seat's cash and hands. The asking happens in the client."""

from collections.abc import Iterable

from bj_game.cards import Card
from bj_game.hand import BlackjackHand
from bj_game.rules import Rules
from bj_game.vocabulary import Answer, Outcome, Status


class StakedHand(BlackjackHand):
    """A hand with a bet on it. Its first `face_up` cards are public. `outcome` and `net` count once it is judged."""

    __slots__ = ("bet", "face_up", "from_split", "is_doubled", "net", "outcome", "status")

    def __init__(self, bet: int, cards: Iterable[Card] = (), face_up: int = 0, from_split: bool = False) -> None:
        super().__init__(cards)
        self.bet = bet
        self.face_up = face_up
        self.from_split = from_split
        self.is_doubled = False
        self.status: Status = "open"
        self.outcome: Outcome = "void"
        self.net = 0

    def is_complete(self, rules: Rules) -> bool:
        """Tell whether the hand may take no more cards, whatever its total: it is full, doubled or a split ace."""
        is_last_ace = self.is_held_ace(rules) and not (rules.resplit_aces and self.is_pair())
        return len(self.cards) in (rules.max_cards, rules.charlie) or self.is_doubled or is_last_ace

    def is_held_ace(self, rules: Rules) -> bool:
        """Tell whether this is a split ace that may not draw."""
        return self.from_split and self.cards[0].points == 1 and not rules.split_aces_play

    def is_live(self, rules: Rules) -> bool:
        """Tell whether the dealer has this hand to beat."""
        return self.status == "stood" and len(self.cards) != rules.charlie

    def split(self) -> list["StakedHand"]:
        """Return a hand for each card of this pair. A card that was face down stays so."""
        return [
            StakedHand(self.bet, [card], face_up=int(place < self.face_up), from_split=True)
            for place, card in enumerate(self.cards)
        ]


class BlackjackPlayer:
    """Whoever has a seat. `cash` is what they have outside the pot, and `staked` what they put in."""

    def __init__(self, seat: int, name: str, cash: int) -> None:
        self.seat = seat
        self.name = name
        self.cash = cash
        self.clear()

    def clear(self) -> None:
        """Forget the last round."""
        self.hands: list[StakedHand] = []
        self.moves: list[Answer] = []
        self.first_bet = self.insurance = self.staked = self.net = 0
        self.sat_out = self.asked_insurance = False

    def bet(self, amount: int) -> int:
        """Take a stake out of the cash, and return it."""
        self.cash -= amount
        self.staked += amount
        return amount

    def collect(self, amount: int) -> None:
        """Take what the pot pays back, which ends this seat's part in it."""
        self.cash += amount
        self.staked = 0

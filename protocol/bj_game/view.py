"""The only way that cards leave a game: as copies, in which a card is None unless it has been turned up.

These are also the wire's own types. They are dataclasses, which cost a quarter of what a pydantic model does.
"""

from dataclasses import dataclass

from bj_game.player import BlackjackPlayer, StakedHand
from bj_game.position import Position
from bj_game.vocabulary import Answer, Open, Outcome, Status


@dataclass
class DealerView:
    """The dealer's hand, and the bank (null if it has no limit)."""

    cards: list[str | None]
    total: int | None
    cash: int | None


@dataclass
class Turn:
    """The hand that is being asked."""

    seat: int
    hand: int


@dataclass
class HandView:
    """A hand as the whole table sees it."""

    cards: list[str | None]
    total: int | None
    bet: int
    status: Open[Status]
    outcome: Open[Outcome] | None
    net: int | None


@dataclass
class PlayerView:
    """A player as the whole table sees them. `cash` is what they have outside the pot."""

    seat: int
    name: str
    cash: int
    bet: int
    insurance: int
    net: int | None
    hands: list[HandView]


@dataclass
class OwnHand:
    """A hand as its owner sees it."""

    cards: list[str]
    total: int
    soft: bool


@dataclass
class HandRecord:
    """A judged hand."""

    cards: list[str]
    bet: int
    outcome: Open[Outcome]
    net: int


@dataclass
class SeatRecord:
    """A seat that bet. Its `net` includes insurance. `moves` are its answers in order, and null in an older record."""

    seat: int
    name: str
    insurance: int
    net: int
    hands: list[HandRecord]
    moves: list[Open[Answer]] | None = None


@dataclass
class Result:
    """A judged round with every card showing. `cards` are in the order dealt, and `bank` is as it was before."""

    dealer: list[str]
    seats: list[SeatRecord]
    cards: list[str]
    bank: int | None


def dealer_view(position: Position) -> DealerView:
    """Return the dealer's hand and bank as everyone may see them."""
    dealer, held = position.dealer, position.dealer.hand.cards
    if dealer.turned_up:
        return DealerView([card.short for card in held], dealer.hand.total, dealer.cash)
    cards: list[str | None] = [None] * len(held)
    if len(held) > 1 and position.rules.up_card:
        cards[1] = held[1].short
    return DealerView(cards, None, dealer.cash)


def player_view(player: BlackjackPlayer, is_settled: bool) -> PlayerView:
    """Return a player's money and hands as everyone may see them."""
    net = player.net if is_settled and player.first_bet else None
    hands = [_hand_view(hand, is_settled) for hand in player.hands]
    return PlayerView(player.seat, player.name, player.cash, player.first_bet, player.insurance, net, hands)


def own_hands(player: BlackjackPlayer) -> list[OwnHand]:
    """Return a player's hands as only they may see them."""
    return [OwnHand([card.short for card in hand.cards], hand.total, hand.is_soft()) for hand in player.hands]


def result(position: Position) -> Result:
    """Return a judged round."""
    dealer, seats = position.dealer, [_seat_record(player) for player in position.dealt_in]
    return Result(
        [card.short for card in dealer.hand.cards], seats, [c.short for c in dealer.dealt], position.bank_before
    )


def _seat_record(player: BlackjackPlayer) -> SeatRecord:
    hands = [HandRecord([card.short for card in h.cards], h.bet, h.outcome, h.net) for h in player.hands]
    return SeatRecord(player.seat, player.name, player.insurance, player.net, hands, list(player.moves))


def _hand_view(hand: StakedHand, is_settled: bool) -> HandView:
    face_down = len(hand.cards) - hand.face_up
    cards: list[str | None] = [card.short for card in hand.cards[: hand.face_up]]
    outcome, net = (hand.outcome, hand.net) if is_settled else (None, None)
    return HandView(cards + [None] * face_down, None if face_down else hand.total, hand.bet, hand.status, outcome, net)

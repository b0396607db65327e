"""What the smart dealer may see. It is given this and nothing else, so it cannot peek."""

from collections.abc import Sequence
from dataclasses import dataclass

from bj_game.cards import FULL_DECK
from bj_game.deck import Deck
from bj_game.hand import BlackjackHand
from bj_game.player import BlackjackPlayer, StakedHand
from bj_game.rules import Rules


@dataclass(frozen=True, slots=True)
class SeenHand:
    """A live hand from across the table: the points of its open cards, and how many lie face down."""

    open_cards: tuple[int, ...]
    face_down: int
    chose_to_stand: bool


@dataclass(frozen=True, slots=True)
class VisibleTable:
    """The dealer's own cards, the cards it has not seen (by points, aces first), and each live hand's bet."""

    own_cards: tuple[int, ...]
    unseen: tuple[int, ...]
    bets: tuple[tuple[SeenHand, int], ...]
    max_cards: int


def visible_table(rules: Rules, own: BlackjackHand, deck: Deck, players: Sequence[BlackjackPlayer]) -> VisibleTable:
    """Return the table as the dealer sees it. Face-down cards are lumped in with the undealt ones."""
    unseen = [0] * 10
    for card, count in zip(FULL_DECK, deck.counts(), strict=True):
        unseen[card.points - 1] += count
    bets = []
    for player in players:
        for hand in player.hands:
            for card in hand.cards[hand.face_up :]:
                unseen[card.points - 1] += 1
            if hand.is_live(rules):
                bets.append((_seen_hand(rules, hand), hand.bet))
    return VisibleTable(tuple(card.points for card in own.cards), tuple(unseen), tuple(bets), rules.max_cards)


def _seen_hand(rules: Rules, hand: StakedHand) -> SeenHand:
    open_cards = tuple(card.points for card in hand.cards[: hand.face_up])
    return SeenHand(open_cards, len(hand.cards) - hand.face_up, chose_to_stand=not hand.is_complete(rules))

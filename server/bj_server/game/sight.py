"""What the smart dealer may see. It is given this and nothing else, so it cannot peek."""

from collections.abc import Sequence
from dataclasses import dataclass

from bj_game.cards import FULL_DECK
from bj_game.hand import BlackjackHand
from bj_game.rules import Rules
from bj_server.game.deck import Deck
from bj_server.game.player import BlackjackPlayer, StakedHand


@dataclass(frozen=True, slots=True)
class SeenHand:
    """A live hand from across the table: the points of its open cards, and how many lie face down."""

    open_cards: tuple[int, ...]
    face_down: int
    chose_to_stand: bool


@dataclass(frozen=True, slots=True)
class Sight:
    """The dealer's own cards, the cards it has not seen (by points, aces first), and each live hand's bet."""

    own_cards: tuple[int, ...]
    unseen: tuple[int, ...]
    bets: tuple[tuple[SeenHand, int], ...]
    max_cards: int


def dealer_sight(rules: Rules, own: BlackjackHand, deck: Deck, players: Sequence[BlackjackPlayer]) -> Sight:
    """Return the table as the dealer sees it. Face-down cards are lumped in with the undealt ones."""
    unseen = [0] * 10
    for card, count in zip(FULL_DECK, deck.counts(), strict=True):
        unseen[card.points - 1] += count
    bets = []
    for player in players:
        for hand in player.hands:
            for card in hand.cards[hand.face_up :]:
                unseen[card.points - 1] += 1
            if hand.status == "stood":
                bets.append((_seen_hand(rules, player, hand), hand.bet))
    return Sight(tuple(card.points for card in own.cards), tuple(unseen), tuple(bets), rules.max_cards)


def _seen_hand(rules: Rules, player: BlackjackPlayer, hand: StakedHand) -> SeenHand:
    open_cards = tuple(card.points for card in hand.cards[: hand.face_up])
    had_to_stand = (
        len(hand.cards) == rules.max_cards
        or hand.bet > player.first_bet
        or (hand.from_split and open_cards[:1] == (1,) and not rules.split_aces_play)
    )
    return SeenHand(open_cards, len(hand.cards) - hand.face_up, chose_to_stand=not had_to_stand)

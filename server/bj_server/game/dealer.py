"""The dealer: the bank, the shoe, and a hand played by the table's policy."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bj_game.cards import Card
from bj_game.hand import BLACKJACK, BlackjackHand
from bj_game.rules import Rules
from bj_server.game import smart_dealer
from bj_server.game.deck import Deck
from bj_server.game.event import Event
from bj_server.game.player import BlackjackPlayer, StakedHand
from bj_server.game.sight import dealer_sight


class OutOfCards(Exception):
    """The shoe is empty, and every card is on the table."""


class BlackjackDealer:
    """Deals, matches bets and plays. `cash` is None if the bank has no limit. Reports into `events`."""

    def __init__(self, rules: Rules, cash: int | None, events: list[Event]) -> None:
        self.rules = rules
        self.cash = cash
        self.deck = Deck(rules.decks)
        self._events = events
        self.clear()

    def clear(self) -> None:
        """Forget the last round."""
        self.hand = BlackjackHand()
        self.dealt: list[Card] = []
        self.turned_up = False

    def reshuffle(self, below: int) -> None:
        """Take all cards back if fewer than `below` are undealt."""
        if len(self.deck) < below:
            self.deck.reshuffle()
            self._events.append(Event("shuffle", reason="low"))

    def match_bet(self, amount: int) -> int:
        """Take the match for a stake out of the bank, and return it."""
        self.collect(-amount)
        return amount

    def collect(self, amount: int) -> None:
        """Put money into the bank."""
        if self.cash is not None:
            self.cash += amount

    def deal_hand(self, player: BlackjackPlayer) -> None:
        """Give a player their first two cards, face up."""
        self.deal_card(player, 0, face_up=True)
        self.deal_card(player, 0, face_up=True)

    def deal_card(self, player: BlackjackPlayer, index: int, face_up: bool) -> None:
        """Give one card to one of a player's hands."""
        card = self._next_card()
        hand = player.hands[index]
        hand.add_card(card)
        hand.face_up += face_up
        self._events.append(Event("card", player.seat, index, card, face_up))

    def take_card(self, face_up: bool) -> None:
        """Deal one card to the dealer's own hand."""
        card = self._next_card()
        self.hand.add_card(card)
        self._events.append(Event("card", None, 0, card, face_up))

    def is_cheating(self, hand: StakedHand, shown: Iterable[Card]) -> bool:
        """Tell whether the cards shown differ, in any order, from those dealt to `hand`."""
        return Counter(card.short for card in shown) != Counter(card.short for card in hand.cards)

    def play(self, players: Sequence[BlackjackPlayer]) -> bool:
        """Draw one card if the policy wants one, and tell whether it did."""
        live = [hand for player in players for hand in player.hands if hand.status == "stood"]
        can_draw = self.hand.score() < BLACKJACK and len(self.hand.cards) != self.rules.max_cards
        if not (live and can_draw and self._wants_card(live, players)):
            return False
        self.take_card(face_up=self.turned_up)
        return True

    def _wants_card(self, live: list[StakedHand], players: Sequence[BlackjackPlayer]) -> bool:
        policy, total = self.rules.dealer, self.hand.score()
        if policy == "chase":
            return total < max(hand.score() for hand in live)
        if policy == "smart":
            return smart_dealer.wants_card(dealer_sight(self.rules, self.hand, self.deck, players))
        return total < 17 or (total == 17 and policy == "hit-soft-17" and self.hand.is_soft())

    def _next_card(self) -> Card:
        card = self.deck.deal_one() or self._card_from_discards()
        self.dealt.append(card)
        return card

    def _card_from_discards(self) -> Card:
        self.deck.take_back_discards(on_table=len(self.dealt))
        card = self.deck.deal_one()
        if card is None:
            raise OutOfCards
        self._events.append(Event("shuffle", reason="empty"))
        return card

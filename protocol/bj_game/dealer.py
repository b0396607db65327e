"""The dealer: the bank, the shoe, and a hand played by the table's policy."""

from collections.abc import Iterable, Sequence

from bj_game import smart_dealer
from bj_game.cards import Card
from bj_game.deck import Deck
from bj_game.hand import BLACKJACK, BlackjackHand
from bj_game.player import BlackjackPlayer
from bj_game.rules import Rules
from bj_game.visible_table import visible_table


def chases(own: BlackjackHand, live: Iterable[BlackjackHand]) -> bool:
    """Tell whether a chasing dealer draws, which it does until it ties or beats the best live hand."""
    return own.total < max(hand.total for hand in live)


class BlackjackDealer:
    """`cash` is None if the bank has no limit. `dealt` has the round's cards, in order."""

    def __init__(self, rules: Rules, deck: Deck, cash: int | None) -> None:
        self.rules = rules
        self.deck = deck
        self.cash = cash
        self.clear()

    def clear(self) -> None:
        """Forget the last round."""
        self.hand = BlackjackHand()
        self.dealt: list[Card] = []
        self.turned_up = False

    def match_bet(self, amount: int) -> int:
        """Take the match for a stake out of the bank, and return it."""
        self.collect(-amount)
        return amount

    def collect(self, amount: int) -> None:
        """Put money into the bank."""
        if self.cash is not None:
            self.cash += amount

    def wants_card(self, players: Sequence[BlackjackPlayer], choice: bool | None = None) -> bool:
        """Tell whether the table's policy draws against these players. A `choice` stands in for a smart dealer's."""
        live = [hand for player in players for hand in player.hands if hand.is_live(self.rules)]
        policy, total = self.rules.dealer, self.hand.total
        if not live or total >= BLACKJACK or len(self.hand.cards) == self.rules.max_cards:
            return False
        if policy == "chase" or (policy == "chase-smart" and len(live) == 1):
            return chases(self.hand, live)
        if policy in ("smart", "chase-smart") and choice is not None:
            return choice
        if policy in ("smart", "chase-smart"):
            return smart_dealer.wants_card(visible_table(self.rules, self.hand, self.deck, players))
        return total < 17 or (total == 17 and policy == "hit-soft-17" and self.hand.is_soft())

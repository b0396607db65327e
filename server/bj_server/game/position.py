"""Where a game stands. `legality` and `view` read this; only `BlackjackGame` changes it."""

from dataclasses import dataclass

from bj_game.money import DOLLAR, MAX_BET
from bj_game.rules import Rules
from bj_game.vocabulary import Phase
from bj_server.game.dealer import BlackjackDealer
from bj_server.game.event import Event
from bj_server.game.player import BlackjackPlayer
from bj_server.game.pot import Pot


@dataclass(frozen=True, slots=True)
class Stakes:
    """A table's money, in cents. A rebuy tops a player up to `rebuy_to`; 0 allows none."""

    min_bet: int = DOLLAR
    max_bet: int = MAX_BET
    dealer_cash: int | None = None
    rebuy_to: int = 0


class Position:
    """The dealer, the players, the pot and the phase of the round."""

    def __init__(self, rules: Rules, stakes: Stakes) -> None:
        self.rules = rules
        self.stakes = stakes
        self.events: list[Event] = []
        self.dealer = BlackjackDealer(rules, stakes.dealer_cash, self.events)
        self.pot = Pot(self.dealer)
        self.phase: Phase = "closed"
        self.players: list[BlackjackPlayer] = []
        self.dealt_in: list[BlackjackPlayer] = []
        self.turn: tuple[BlackjackPlayer, int] | None = None
        self.is_void = False

    def bank_covers(self, amount: int) -> bool:
        """Tell whether the dealer could pay `amount` on top of the best result of every stake."""
        return self.dealer.cash is None or amount <= self.free_bank(self.dealer.cash)

    def free_bank(self, cash: int) -> int:
        """Return the dealer's `cash` less what naturals and insurance could win beyond the pot."""
        for player in self.players:
            naturals = [hand.bet for hand in player.hands if hand.status == "natural"]
            for bet in naturals if player.hands else [player.first_bet]:
                cash -= self.rules.natural_win(bet) - bet
            cash -= player.first_bet if player.asked_insurance else 2 * player.insurance
        return cash

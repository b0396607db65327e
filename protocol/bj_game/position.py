"""Where a game stands. Only `round` changes it, and nothing outside this package sees it."""

from bj_game.dealer import BlackjackDealer
from bj_game.deck import Deck
from bj_game.events import GameEvent
from bj_game.money import Stakes
from bj_game.player import BlackjackPlayer
from bj_game.pot import Pot
from bj_game.rules import Rules
from bj_game.vocabulary import Phase


class Position:
    """The dealer, the players, the pot and the phase of the round."""

    def __init__(self, rules: Rules, stakes: Stakes, deck: Deck, bank: int | None) -> None:
        self.rules = rules
        self.stakes = stakes
        self.events: list[GameEvent] = []
        self.dealer = BlackjackDealer(rules, deck, bank)
        self.bank_before = bank
        self.pot = Pot(self.dealer)
        self.phase: Phase = "closed"
        self.players: dict[int, BlackjackPlayer] = {}
        self.dealt_in: list[BlackjackPlayer] = []
        self.turn: tuple[BlackjackPlayer, int] | None = None
        self.is_judged = False
        self.first_bettor: int | None = None

    def bettor(self) -> int | None:
        """Return the seat whose turn it is to bet, where bets are in turn."""
        if self.first_bettor is None or self.phase != "betting":
            return None
        waiting = [
            p.seat for p in self.players.values() if not (p.first_bet or p.sat_out) and p.cash >= self.stakes.min_bet
        ]
        return next((seat for seat in waiting if seat >= self.first_bettor), waiting[0] if waiting else None)

    def bank_covers(self, amount: int) -> bool:
        """Tell whether the dealer could pay `amount` on top of the best result of every stake."""
        return self.dealer.cash is None or amount <= self.free_bank(self.dealer.cash)

    def free_bank(self, cash: int) -> int:
        """Return the dealer's `cash` less what naturals and insurance could win beyond the pot."""
        for player in self.players.values():
            naturals = [hand.bet for hand in player.hands if hand.status == "natural"]
            for bet in naturals if player.hands else [player.first_bet]:
                cash -= self.rules.natural_win(bet) - bet
            cash -= player.first_bet if player.asked_insurance else 2 * player.insurance
        return cash

"""The pot, through which all money moves."""

from collections.abc import Iterable

from bj_game.dealer import BlackjackDealer
from bj_game.player import BlackjackPlayer


class Pot:
    """The players' stakes, and the dealer's money that matches them."""

    def __init__(self, dealer: BlackjackDealer) -> None:
        self.total = 0
        self._dealer = dealer

    def stake(self, player: BlackjackPlayer, amount: int) -> None:
        """Take a bet, double or split, and the dealer's match."""
        self.total += player.bet(amount) + self._dealer.match_bet(amount)

    def insure(self, player: BlackjackPlayer, amount: int) -> None:
        """Take insurance, which the dealer does not match."""
        self.total += player.bet(amount)

    def give_back(self, player: BlackjackPlayer) -> None:
        """Undo a bet on which no card was dealt."""
        amount = player.staked
        self.total -= 2 * amount
        self._dealer.collect(amount)
        player.collect(amount)

    def pay_out(self, players: Iterable[BlackjackPlayer]) -> None:
        """Pay each player their stake and net. The dealer takes what is left, or adds what is short."""
        for player in players:
            due = player.staked + player.net
            self.total -= due
            player.collect(due)
        self._dealer.collect(self.total)
        self.total = 0

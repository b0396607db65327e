"""A player, a dealer, and the game between them. Money is in whole dollars."""

from collections import Counter

from bj_client.answers import HIT_OR_STAY, YES_OR_NO
from bj_client.classroom.cards import BlackjackHand, Card, Deck
from bj_client.classroom.prompts import ask_choice, ask_dollars
from bj_game.dealer import chases
from bj_game.hand import BLACKJACK

RESHUFFLE_BELOW = 22
DEALER_WINS, TIE, PLAYER_WINS = -1, 0, 1


class BlackjackPlayer:
    """The person at the keyboard."""

    def __init__(self, cash: int) -> None:
        self.cash = cash
        self.hand = BlackjackHand()

    def bet(self, max_bet: int) -> int:
        """Ask for a bet that both `max_bet` and the cash allow, and take it out of the cash."""
        print(f"The largest bet is ${max_bet}.")
        print(f"You have ${self.cash}.")
        while (amount := ask_dollars("Your bet: ")) > min(max_bet, self.cash):
            print(f"That is too much: you can bet ${min(max_bet, self.cash)} at most.")
        self.cash -= amount
        return amount

    def hit(self) -> bool:
        """Show the hand, and ask whether to take another card."""
        print(f"Your cards:\n{self.hand}\nYour score: {self.hand.score()}")
        return ask_choice("Hit or stay? ", HIT_OR_STAY)


class BlackjackDealer:
    """Deals, remembers what it dealt, and chases the player's total."""

    def __init__(self, cash: int, num_decks: int) -> None:
        self.cash = cash
        self.hand = BlackjackHand()
        self.deck = Deck(num_decks)
        self._dealt: list[Card] = []  # In this round, to either side.
        self._last_played: BlackjackHand | None = None

    def deal_hand(self, num_cards: int) -> list[Card]:
        """Deal from the deck. If it runs short, the earlier rounds' cards go back in first."""
        if self.hand is self._last_played:  # This card starts a new round.
            self.hand = BlackjackHand()
        if self.deck.len() < num_cards:
            self.deck.take_back_discards(on_table=len(self._dealt))
        if self.deck.len() < num_cards:
            raise ValueError(f"cannot deal {num_cards} cards: only {self.deck.len()} are left")
        cards = [card for card in self.deck.deal(num_cards) if card]
        self._dealt += cards
        return cards

    def match_bet(self, bet: int) -> int:
        """Take as much as the player bet out of the cash."""
        self.cash -= bet
        return bet

    def play(self, player_hand: BlackjackHand) -> int:
        """Play against a finished hand. Return -1 if the dealer wins, 0 for a tie, and 1 if it busts."""
        if not self.hand.cards or self.hand is self._last_played:
            self.hand = BlackjackHand(self.deal_hand(2))
        print(f"The dealer's cards:\n{self.hand}\nThe dealer's score: {self.hand.score()}")
        result, words = self._outcome(player_hand)
        print(f"{words}\nYour hand: {_in_a_row(player_hand)}\nThe dealer's hand: {_in_a_row(self.hand)}")
        self._dealt, self._last_played = [], self.hand
        return result

    def reshuffle(self, max_remaining: int) -> None:
        """With fewer cards than `max_remaining` undealt, take all the cards back and shuffle."""
        if self.deck.len() < max_remaining:
            self.deck.reshuffle()
            self._dealt = []
            print("The dealer takes all the cards back and reshuffles.")

    def _outcome(self, shown: BlackjackHand) -> tuple[int, str]:
        # The player's true hand is all that was dealt in this round and is not the dealer's own.
        dealt = BlackjackHand((Counter(self._dealt) - Counter(self.hand.cards)).elements())
        if not (isinstance(shown, BlackjackHand) and dealt.is_just(shown.cards)):
            return DEALER_WINS, "You cheated: those are not the cards that you were dealt. The dealer wins."
        if dealt.score() > BLACKJACK:
            return DEALER_WINS, "You bust. The dealer wins."
        while chases(self.hand, [dealt]):
            (card,) = self.deal_hand(1)
            self.hand.add_card(card)
            print(f"The dealer draws the {card}, and has {self.hand.score()}.")
        if self.hand.score() > BLACKJACK:
            return PLAYER_WINS, "The dealer busts. You win!"
        return (TIE, "It is a tie.") if self.hand.score() == dealt.score() else (DEALER_WINS, "The dealer wins.")


class BlackjackGame:
    """Rounds between a dealer and a player. All money moves through the `pot`."""

    def __init__(self, dealer: BlackjackDealer, player: BlackjackPlayer) -> None:
        self.dealer = dealer
        self.player = player
        self.pot = 0

    def play(self) -> None:
        """Play until the player says no, or either side is broke."""
        self.dealer.deck.shuffle()
        goes_on = self._both_have_cash()
        while goes_on:
            self._play_round()
            print(f"You have ${self.player.cash}, and the dealer has ${self.dealer.cash}.")
            goes_on = self._both_have_cash() and ask_choice("Play again? (yes or no) ", YES_OR_NO)
        if not self._both_have_cash():
            print("The dealer is out of money." if self.player.cash > 0 else "You are out of money.")
        print(f"You leave with ${self.player.cash}.")

    def _both_have_cash(self) -> bool:
        return self.player.cash > 0 and self.dealer.cash > 0

    def _play_round(self) -> None:
        dealer, player = self.dealer, self.player
        dealer.reshuffle(RESHUFFLE_BELOW)
        self.pot = player.bet(dealer.cash)
        self.pot += dealer.match_bet(self.pot)
        print(f"The dealer matches it. The pot is ${self.pot}.")
        player.hand = BlackjackHand(dealer.deal_hand(2))
        dealer.hand = BlackjackHand(dealer.deal_hand(2))
        while player.hand.score() <= BLACKJACK and player.hit() and isinstance(player.hand, BlackjackHand):
            (card,) = dealer.deal_hand(1)
            player.hand.add_card(card)
            print(f"You draw the {card}.")
        winnings = {PLAYER_WINS: self.pot, TIE: self.pot // 2, DEALER_WINS: 0}[dealer.play(player.hand)]
        player.cash += winnings
        dealer.cash += self.pot - winnings
        self.pot = 0


def _in_a_row(hand: BlackjackHand) -> str:
    return f"{', '.join(map(str, hand.cards))} ({hand.score()})" if isinstance(hand, BlackjackHand) else str(hand)

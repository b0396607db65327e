"""The order of a round.

    open_betting     deal            insure          move            dealer_draws, judge     settle
    -> betting ----> [insurance] --> playing ------> dealer -------------------------------> settled
    -> closed, if the bank is broken

A command that is refused raises `Refusal` and changes nothing. What the others did is in `take_events()`.
"""

from collections.abc import Iterable

from bj_game.cards import Card
from bj_game.fairness import Draw
from bj_game.hand import BLACKJACK
from bj_game.vocabulary import Action
from bj_server.game import settlement
from bj_server.game.dealer import OutOfCards
from bj_server.game.event import Event
from bj_server.game.legality import require, require_amount
from bj_server.game.player import BlackjackPlayer, StakedHand
from bj_server.game.position import Position


class BlackjackGame(Position):
    """Rounds between a dealer and players, for a pot."""

    def take_events(self) -> list[Event]:
        """Return what has happened since the last call."""
        events = self.events.copy()
        self.events.clear()
        return events

    def seat(self, player: BlackjackPlayer) -> None:
        """Give a player their seat. They are dealt in when they next bet."""
        self.players.append(player)
        self.players.sort(key=lambda each: each.seat)
        self.events.append(Event("joined", player.seat, name=player.name))

    def unseat(self, player: BlackjackPlayer) -> None:
        """Free the seat of a player who has no hand in play, and return any bet."""
        self.pot.give_back(player)
        self.players.remove(player)
        self.events.append(Event("left", player.seat, name=player.name))

    def open_betting(self) -> None:
        """Clear the table and start a round, or close if the dealer cannot cover the smallest bet."""
        self.close()
        if self.bank_covers(self.rules.natural_win(self.stakes.min_bet)):
            self.phase = "betting"
            self.dealer.reshuffle(self.rules.reshuffle_below)
            self.events.append(Event("betting"))
        else:
            self.events.append(Event("bank_broken"))

    def close(self) -> None:
        """Clear the table between deals, returning any bets."""
        for player in self.players:
            if player.staked:
                self.pot.give_back(player)
            player.clear()
        self.dealer.clear()
        self.dealt_in = []
        self.is_void = False
        self.phase = "closed"

    def bet(self, player: BlackjackPlayer, amount: int) -> None:
        """Stake a player's bet for the round."""
        require(self, player, "bet")
        require_amount(self, player, amount)
        self.pot.stake(player, amount)
        player.first_bet = amount
        self.events.append(Event("bet", player.seat, amount=amount))

    def sit_out(self, player: BlackjackPlayer) -> None:
        """Let the deal go ahead without this player, who may still bet until it does."""
        require(self, player, "sit_out")
        player.sat_out = True
        self.events.append(Event("sit_out", player.seat, name=player.name))

    def top_up(self, player: BlackjackPlayer, amount: int) -> None:
        """Hand a player the chips of a rebuy."""
        player.cash += amount
        self.events.append(Event("rebuy", player.seat, amount=amount))

    def deal(self, draw: Draw) -> None:
        """End the betting and deal to those who bet. `draw` picks every card of the round."""
        dealer = self.dealer
        dealer.deck.draw = draw
        self.phase = "playing"
        self.dealt_in = [player for player in self.players if player.first_bet]
        for player in self.dealt_in:
            player.hands = [StakedHand(player.first_bet)]
            dealer.deal_hand(player)
        dealer.take_card(face_up=False)
        dealer.take_card(face_up=self.rules.up_card)
        for player in self.dealt_in:
            self._end_if_finished(player, 0)
        if self.rules.insurance and self.rules.up_card and dealer.hand.cards[1].points == 1:
            self._offer_insurance()
        self._start_play_once_insured()

    def insure(self, player: BlackjackPlayer, take: bool) -> None:
        """Take or decline insurance, for half the bet."""
        require(self, player, "insurance")
        player.asked_insurance = False
        if take:
            player.insurance = player.first_bet // 2
            self.pot.insure(player, player.insurance)
        self.events.append(Event("insurance", player.seat, amount=player.insurance))
        self._start_play_once_insured()

    def move(self, player: BlackjackPlayer, action: Action, shown: Iterable[Card] | None = None) -> None:
        """Play the hand whose turn it is. A player who stands may show their cards."""
        require(self, player, action)
        assert self.turn is not None
        index = self.turn[1]
        if shown is not None and self.dealer.is_cheating(player.hands[index], shown):
            player.hands[index].status = "cheated"
            self.events.append(Event("cheated", player.seat, index))
        else:
            self.events.append(Event(action, player.seat, index))
            try:
                self._play(player, index, action)
            except OutOfCards:
                self.void("no_cards")
                return
        self._pass_turn()

    def stand_all(self, player: BlackjackPlayer) -> None:
        """Stand every open hand of a player who has left or run out of time, in turn or not."""
        for index, hand in enumerate(player.hands):
            if hand.status == "open":
                hand.status = "stood"
                self.events.append(Event("stand", player.seat, index))
        if player.asked_insurance:
            self.insure(player, take=False)
        elif self.phase == "playing":
            self._pass_turn()

    def dealer_draws(self) -> bool:
        """In the dealer's phase, draw one card, or return False if the round is ready to be judged."""
        try:
            return not self.is_void and self.dealer.play(self.dealt_in)
        except OutOfCards:
            self.void("no_cards")
            return False

    def void(self, reason: str) -> None:
        """Call off a round that is not yet settled. Judging and settling it then return every stake."""
        self.is_void = True
        self.phase = "dealer"
        self.turn = None
        self.dealt_in = [player for player in self.players if player.first_bet]
        for player in self.dealt_in:
            player.asked_insurance = False
        self.events.append(Event("void", reason=reason))

    def judge(self) -> None:
        """Work out every result, which can then be stored before `settle` shows it."""
        for player in self.dealt_in:
            if self.is_void:
                settlement.judge_void(player)
            else:
                settlement.judge(player, self.dealer.hand, self.rules)

    def settle(self) -> None:
        """Empty the pot as judged, and turn every card up."""
        self.pot.pay_out(self.dealt_in)
        self.dealer.turned_up = True
        for player in self.dealt_in:
            for hand in player.hands:
                hand.face_up = len(hand.cards)
        self.phase = "settled"
        self.events.append(Event("settled"))

    def _offer_insurance(self) -> None:
        for player in self.dealt_in:
            if player.cash >= player.first_bet // 2 and self.bank_covers(player.first_bet):
                player.asked_insurance = True
                self.phase = "insurance"

    def _start_play_once_insured(self) -> None:
        if self.phase == "insurance" and any(player.asked_insurance for player in self.dealt_in):
            return
        self.phase = "playing"
        if self.rules.dealer_natural == "peek" and self.dealer.hand.is_two_card_21():
            for player in self.dealt_in:
                if player.hands[0].status == "open":
                    player.hands[0].status = "stood"
        self._pass_turn()

    def _play(self, player: BlackjackPlayer, index: int, action: Action) -> None:
        hand = player.hands[index]
        if action == "stand":
            hand.status = "stood"
        elif action == "hit":
            self._draw(player, index)
        elif action == "surrender":
            hand.status = "surrendered"
        elif action == "double":
            self.pot.stake(player, hand.bet)
            hand.bet *= 2
            self._draw(player, index)
        else:
            self.pot.stake(player, hand.bet)
            player.hands[index : index + 1] = hand.split()
            self._draw(player, index)
            self._draw(player, index + 1)

    def _draw(self, player: BlackjackPlayer, index: int) -> None:
        self.dealer.deal_card(player, index, face_up=not self.rules.hidden_draws)
        self._end_if_finished(player, index)

    def _end_if_finished(self, player: BlackjackPlayer, index: int) -> None:
        rules, hand = self.rules, player.hands[index]
        total, size = hand.score(), len(hand.cards)
        if total > BLACKJACK or (total == BLACKJACK and size == 2 and rules.allows_natural(hand.from_split)):
            hand.status = "bust" if total > BLACKJACK else "natural"
            self.events.append(Event(hand.status, player.seat, index))
        elif (
            size == rules.max_cards
            or hand.bet > player.first_bet
            or (hand.from_split and hand.cards[0].points == 1 and not rules.split_aces_play)
            or (total == BLACKJACK and rules.auto_stand)
        ):
            hand.status = "stood"

    def _pass_turn(self) -> None:
        for player in self.dealt_in:
            for index, hand in enumerate(player.hands):
                if hand.status == "open":
                    self.turn = (player, index)
                    return
        self.turn = None
        self.phase = "dealer"
        if not self.rules.hidden_draws:
            self.dealer.turned_up = True
            self.events.append(Event("reveal"))

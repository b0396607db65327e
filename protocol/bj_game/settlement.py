"""Who wins what."""

from bj_game.hand import BLACKJACK, BlackjackHand
from bj_game.player import BlackjackPlayer, StakedHand
from bj_game.rules import Rules
from bj_game.vocabulary import Outcome


def judge(player: BlackjackPlayer, dealer: BlackjackHand, rules: Rules) -> None:
    """Write each hand's outcome and net, and the seat's net with its insurance. No money moves."""
    player.net = 0
    if player.insurance:
        player.net = 2 * player.insurance if dealer.is_two_card_21() else -player.insurance
    for hand in player.hands:
        hand.outcome, hand.net = _result(hand, dealer, rules)
        player.net += hand.net


def judge_void(player: BlackjackPlayer) -> None:
    """Write that nothing was won or lost."""
    player.net = 0
    for hand in player.hands:
        hand.outcome, hand.net = "void", 0


def _result(hand: StakedHand, dealer: BlackjackHand, rules: Rules) -> tuple[Outcome, int]:
    if hand.status == "cheated":
        return "cheated", -hand.bet
    if hand.status == "surrendered":
        return "surrender", -hand.bet // 2
    if hand.status == "bust":
        return "bust", -hand.bet
    if hand.status == "natural":
        return ("push", 0) if dealer.is_two_card_21() else ("natural", rules.natural_win(hand.bet))
    if dealer.is_two_card_21() and rules.dealer_natural != "plain":
        return "lose", -hand.bet
    ours, theirs = hand.total, dealer.total
    if theirs > BLACKJACK or ours > theirs or len(hand.cards) == rules.charlie:
        return "win", hand.bet
    return ("push", 0) if ours == theirs else ("lose", -hand.bet)

"""The order of a round: what each command does to a position.

OpenBetting      Deal            Insure          Move            DealerTurn, until judged    Settle
-> betting ----> [insurance] --> playing ------> dealer -----------------------------------> settled
-> closed, if the bank is broken
"""

from collections.abc import Callable
from typing import Any

from bj_game import commands, settlement
from bj_game.cards import Card
from bj_game.events import CardEvent, HandEvent, MoneyEvent, SeatEvent, ShuffleEvent, TableEvent, VoidEvent
from bj_game.legality import expect, require, require_amount, status_after_card
from bj_game.player import BlackjackPlayer, StakedHand
from bj_game.position import Position
from bj_game.vocabulary import IN_PLAY, Play


class _OutOfCards(Exception):
    """The shoe is empty, and every card is on the table."""


def _sit(position: Position, sit: commands.Sit) -> None:
    expect(sit.seat not in position.players, "That seat is taken.")
    position.players = dict(
        sorted({**position.players, sit.seat: BlackjackPlayer(sit.seat, sit.name, sit.cash)}.items())
    )
    position.events.append(SeatEvent("joined", sit.seat, sit.name))


def _leave(position: Position, leave: commands.Leave) -> None:
    player = position.players[leave.seat]
    expect(not (player.first_bet and position.phase in IN_PLAY), "That seat's hands are in play.")
    position.pot.give_back(position.players.pop(leave.seat))
    position.events.append(SeatEvent("left", player.seat, player.name))


def _add_chips(position: Position, rebuy: commands.AddChips) -> None:
    position.players[rebuy.seat].cash += rebuy.amount
    position.events.append(MoneyEvent("rebuy", rebuy.seat, rebuy.amount))


def _set_chips(position: Position, chips: commands.SetChips) -> None:
    expect(position.phase == "closed", "The table is not closed.")
    position.players[chips.seat].cash = chips.cash


def _close(position: Position, _: commands.Command) -> None:
    expect(position.phase not in IN_PLAY, "A round is in play.")
    for player in position.players.values():
        if player.staked:
            position.pot.give_back(player)
        player.clear()
    position.dealer.clear()
    position.phase, position.dealt_in, position.is_judged = "closed", [], False


def _open_betting(position: Position, opening: commands.OpenBetting) -> None:
    _close(position, opening)
    position.bank_before = position.dealer.cash = (
        position.stakes.dealer_cash if opening.fresh_bank else position.dealer.cash
    )
    if not position.bank_covers(position.rules.natural_win(position.stakes.min_bet)):
        position.events.append(TableEvent("bank_broken"))
        return
    if len(position.dealer.deck) < position.rules.reshuffle_below:
        position.dealer.deck.reshuffle()
        position.events.append(ShuffleEvent("shuffle", "low"))
    position.phase, position.first_bettor = "betting", opening.first_bettor
    position.events.append(TableEvent("betting"))


def _stack(position: Position, stack: commands.Stack) -> None:
    expect(position.phase == "betting", "The deck can be stacked only while betting is open.")
    position.dealer.deck.stack(stack.cards)
    position.events.append(TableEvent("stacked"))


def _bet(position: Position, bet: commands.Bet) -> None:
    player = position.players[bet.seat]
    require(position, player, "bet")
    require_amount(position, player, bet.amount)
    position.pot.stake(player, bet.amount)
    player.first_bet = bet.amount
    position.events.append(MoneyEvent("bet", bet.seat, bet.amount))


def _sit_out(position: Position, sit_out: commands.SitOut) -> None:
    player = position.players[sit_out.seat]
    require(position, player, "sit_out")
    player.sat_out = True
    position.events.append(SeatEvent("sit_out", player.seat, player.name))


def _forfeit(position: Position, forfeit: commands.Forfeit) -> None:
    expect(position.bettor() == forfeit.seat, "It is not that seat's turn to bet.")
    player, amount = position.players[forfeit.seat], position.stakes.min_bet
    player.cash, player.sat_out = player.cash - amount, True
    position.dealer.collect(amount)
    position.events.append(MoneyEvent("forfeit", player.seat, amount))


def _deal(position: Position, _: commands.Deal) -> None:
    expect(position.phase == "betting" and position.pot.total > 0, "There is no bet to deal to.")
    position.phase, position.dealt_in = "playing", [player for player in position.players.values() if player.first_bet]
    for player in position.dealt_in:
        player.hands = [StakedHand(player.first_bet)]
        _deal_to(position, player, 0, face_up=True)
        _deal_to(position, player, 0, face_up=True)
    _deal_to_dealer(position, face_up=False)
    _deal_to_dealer(position, face_up=position.rules.up_card)
    for player in position.dealt_in:
        _end_if_finished(position, player, 0)
    if position.rules.insurance and position.rules.up_card and position.dealer.hand.cards[1].points == 1:
        _offer_insurance(position)
    _start_play_once_insured(position)


def _offer_insurance(position: Position) -> None:
    for player in position.dealt_in:
        if player.cash >= player.first_bet // 2 and position.bank_covers(player.first_bet):
            player.asked_insurance, position.phase = True, "insurance"


def _insure(position: Position, insure: commands.Insure) -> None:
    player = position.players[insure.seat]
    require(position, player, "insurance")
    player.asked_insurance = False
    player.moves.insert(0, "insure" if insure.take else "decline")  # One who leaves stands before declining.
    if insure.take:
        player.insurance = player.first_bet // 2
        position.pot.insure(player, player.insurance)
    position.events.append(MoneyEvent("insurance", player.seat, player.insurance))
    _start_play_once_insured(position)


def _start_play_once_insured(position: Position) -> None:
    if position.phase == "insurance" and any(player.asked_insurance for player in position.dealt_in):
        return
    position.phase = "playing"
    if position.rules.dealer_natural == "peek" and position.dealer.hand.is_two_card_21():
        for player in position.dealt_in:
            if player.hands[0].status == "open":
                player.hands[0].status = "stood"
    _pass_turn(position)


def _move(position: Position, move: commands.Move) -> None:
    require(position, position.players[move.seat], move.action)
    assert position.turn is not None
    player, index = position.turn
    is_cheat = move.shown is not None and not player.hands[index].is_just(move.shown)
    position.events.append(HandEvent("cheated" if is_cheat else move.action, move.seat, index))
    player.moves.append("cheat" if is_cheat else move.action)
    try:
        if is_cheat:
            player.hands[index].status = "cheated"
        else:
            _play(position, player, index, move.action)
        _pass_turn(position)
    except _OutOfCards:
        _void(position, commands.Void("no_cards"))


def _play(position: Position, player: BlackjackPlayer, index: int, action: Play) -> None:
    hand = player.hands[index]
    if action == "stand" or action == "surrender":
        hand.status = "stood" if action == "stand" else "surrendered"
        return
    if action == "double":
        position.pot.stake(player, hand.bet)
        hand.bet, hand.is_doubled = 2 * hand.bet, True
    elif action == "split":
        position.pot.stake(player, hand.bet)
        player.hands[index : index + 1] = hand.split()
    for drawing in (index, index + 1) if action == "split" else (index,):
        _deal_to(position, player, drawing, face_up=not position.rules.hidden_draws)
        _end_if_finished(position, player, drawing)


def _stand_all(position: Position, stand: commands.StandAll) -> None:
    player = position.players[stand.seat]
    for index, hand in enumerate(player.hands):
        if hand.status == "open" and not position.is_judged:
            hand.status = "stood"
            player.moves.append("stand")
            position.events.append(HandEvent("stand", player.seat, index))
    if player.asked_insurance:
        _insure(position, commands.Insure(player.seat, take=False))
    elif position.phase == "playing":
        _pass_turn(position)


def _end_if_finished(position: Position, player: BlackjackPlayer, index: int) -> None:
    status = player.hands[index].status = status_after_card(position.rules, player.hands[index])
    if status == "bust" or status == "natural":
        position.events.append(HandEvent(status, player.seat, index))


def _pass_turn(position: Position) -> None:
    for player in position.dealt_in:
        for index, hand in enumerate(player.hands):
            if hand.status == "open":
                position.turn = (player, index)
                return
    position.phase, position.turn = "dealer", None
    if not position.rules.hidden_draws:
        position.dealer.turned_up = True
        position.events.append(TableEvent("reveal"))


def _dealer_turn(position: Position, turn: commands.DealerTurn) -> None:
    expect(position.phase == "dealer" and not position.is_judged, "It is not the dealer's turn.")
    if position.dealer.wants_card(position.dealt_in, turn.choice):
        try:
            _deal_to_dealer(position, face_up=position.dealer.turned_up)
        except _OutOfCards:
            _void(position, commands.Void("no_cards"))
        return
    for player in position.dealt_in:
        settlement.judge(player, position.dealer.hand, position.rules)
    position.is_judged = True


def _void(position: Position, void: commands.Void) -> None:
    expect(position.phase in IN_PLAY, "No round is in play.")
    position.phase, position.turn, position.is_judged = "dealer", None, True
    for player in position.dealt_in:
        player.asked_insurance = False
        settlement.judge_void(player)
    position.events.append(VoidEvent("void", void.reason))


def _settle(position: Position, _: commands.Settle) -> None:
    expect(position.phase == "dealer" and position.is_judged, "There is no judged round to settle.")
    position.pot.pay_out(position.dealt_in)
    for player in position.dealt_in:
        for hand in player.hands:
            hand.face_up = len(hand.cards)
    position.phase, position.dealer.turned_up = "settled", True
    position.events.append(TableEvent("settled"))


def _deal_to(position: Position, player: BlackjackPlayer, index: int, face_up: bool) -> None:
    card, hand = _next_card(position), player.hands[index]
    hand.add_card(card)
    hand.face_up += face_up
    position.events.append(CardEvent("card", player.seat, index, card.short if face_up else None))


def _deal_to_dealer(position: Position, face_up: bool) -> None:
    card = _next_card(position)
    position.dealer.hand.add_card(card)
    position.events.append(CardEvent("card", None, 0, card.short if face_up else None))


def _next_card(position: Position) -> Card:
    deck, dealt = position.dealer.deck, position.dealer.dealt
    if (card := deck.deal_one()) is None:
        deck.take_back_discards(on_table=len(dealt))
        if (card := deck.deal_one()) is None:
            raise _OutOfCards
        position.events.append(ShuffleEvent("shuffle", "empty"))
    dealt.append(card)
    return card


STEPS: dict[type[commands.Command], Callable[[Position, Any], None]] = {
    commands.Sit: _sit,
    commands.Leave: _leave,
    commands.AddChips: _add_chips,
    commands.SetChips: _set_chips,
    commands.Forfeit: _forfeit,
    commands.OpenBetting: _open_betting,
    commands.Close: _close,
    commands.Stack: _stack,
    commands.Bet: _bet,
    commands.SitOut: _sit_out,
    commands.Deal: _deal,
    commands.Insure: _insure,
    commands.Move: _move,
    commands.StandAll: _stand_all,
    commands.DealerTurn: _dealer_turn,
    commands.Void: _void,
    commands.Settle: _settle,
}

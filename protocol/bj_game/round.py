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


def _sit(game: Position, sit: commands.Sit) -> None:
    expect(sit.seat not in game.players, "That seat is taken.")
    game.players = dict(sorted({**game.players, sit.seat: BlackjackPlayer(sit.seat, sit.name, sit.cash)}.items()))
    game.events.append(SeatEvent("joined", sit.seat, sit.name))


def _leave(game: Position, leave: commands.Leave) -> None:
    player = game.players[leave.seat]
    expect(not (player.first_bet and game.phase in IN_PLAY), "That seat's hands are in play.")
    game.pot.give_back(game.players.pop(leave.seat))
    game.events.append(SeatEvent("left", player.seat, player.name))


def _add_chips(game: Position, rebuy: commands.AddChips) -> None:
    game.players[rebuy.seat].cash += rebuy.amount
    game.events.append(MoneyEvent("rebuy", rebuy.seat, rebuy.amount))


def _set_chips(game: Position, chips: commands.SetChips) -> None:
    expect(game.phase == "closed", "The table is not closed.")
    game.players[chips.seat].cash = chips.cash


def _close(game: Position, _: commands.Command) -> None:
    expect(game.phase not in IN_PLAY, "A round is in play.")
    for player in game.players.values():
        if player.staked:
            game.pot.give_back(player)
        player.clear()
    game.dealer.clear()
    game.phase, game.dealt_in, game.is_judged = "closed", [], False


def _open_betting(game: Position, opening: commands.OpenBetting) -> None:
    _close(game, opening)
    game.bank_before = game.dealer.cash = game.stakes.dealer_cash if opening.fresh_bank else game.dealer.cash
    if not game.bank_covers(game.rules.natural_win(game.stakes.min_bet)):
        game.events.append(TableEvent("bank_broken"))
        return
    if len(game.dealer.deck) < game.rules.reshuffle_below:
        game.dealer.deck.reshuffle()
        game.events.append(ShuffleEvent("shuffle", "low"))
    game.phase, game.first_bettor = "betting", opening.first_bettor
    game.events.append(TableEvent("betting"))


def _stack(game: Position, stack: commands.Stack) -> None:
    expect(game.phase == "betting", "The deck can be stacked only while betting is open.")
    game.dealer.deck.stack(stack.cards)
    game.events.append(TableEvent("stacked"))


def _bet(game: Position, bet: commands.Bet) -> None:
    player = game.players[bet.seat]
    require(game, player, "bet")
    require_amount(game, player, bet.amount)
    game.pot.stake(player, bet.amount)
    player.first_bet = bet.amount
    game.events.append(MoneyEvent("bet", bet.seat, bet.amount))


def _sit_out(game: Position, sit_out: commands.SitOut) -> None:
    player = game.players[sit_out.seat]
    require(game, player, "sit_out")
    player.sat_out = True
    game.events.append(SeatEvent("sit_out", player.seat, player.name))


def _forfeit(game: Position, forfeit: commands.Forfeit) -> None:
    expect(game.bettor() == forfeit.seat, "It is not that seat's turn to bet.")
    player, amount = game.players[forfeit.seat], game.stakes.min_bet
    player.cash, player.sat_out = player.cash - amount, True
    game.dealer.collect(amount)
    game.events.append(MoneyEvent("forfeit", player.seat, amount))


def _deal(game: Position, _: commands.Deal) -> None:
    expect(game.phase == "betting" and game.pot.total > 0, "There is no bet to deal to.")
    game.phase, game.dealt_in = "playing", [player for player in game.players.values() if player.first_bet]
    for player in game.dealt_in:
        player.hands = [StakedHand(player.first_bet)]
        _deal_to(game, player, 0, face_up=True)
        _deal_to(game, player, 0, face_up=True)
    _deal_to_dealer(game, face_up=False)
    _deal_to_dealer(game, face_up=game.rules.up_card)
    for player in game.dealt_in:
        _end_if_finished(game, player, 0)
    if game.rules.insurance and game.rules.up_card and game.dealer.hand.cards[1].points == 1:
        _offer_insurance(game)
    _start_play_once_insured(game)


def _offer_insurance(game: Position) -> None:
    for player in game.dealt_in:
        if player.cash >= player.first_bet // 2 and game.bank_covers(player.first_bet):
            player.asked_insurance, game.phase = True, "insurance"


def _insure(game: Position, insure: commands.Insure) -> None:
    player = game.players[insure.seat]
    require(game, player, "insurance")
    player.asked_insurance = False
    player.moves.insert(0, "insure" if insure.take else "decline")  # One who leaves stands before declining.
    if insure.take:
        player.insurance = player.first_bet // 2
        game.pot.insure(player, player.insurance)
    game.events.append(MoneyEvent("insurance", player.seat, player.insurance))
    _start_play_once_insured(game)


def _start_play_once_insured(game: Position) -> None:
    if game.phase == "insurance" and any(player.asked_insurance for player in game.dealt_in):
        return
    game.phase = "playing"
    if game.rules.dealer_natural == "peek" and game.dealer.hand.is_two_card_21():
        for player in game.dealt_in:
            if player.hands[0].status == "open":
                player.hands[0].status = "stood"
    _pass_turn(game)


def _move(game: Position, move: commands.Move) -> None:
    require(game, game.players[move.seat], move.action)
    assert game.turn is not None
    player, index = game.turn
    is_cheat = move.shown is not None and not player.hands[index].is_just(move.shown)
    game.events.append(HandEvent("cheated" if is_cheat else move.action, move.seat, index))
    player.moves.append("cheat" if is_cheat else move.action)
    try:
        if is_cheat:
            player.hands[index].status = "cheated"
        else:
            _play(game, player, index, move.action)
        _pass_turn(game)
    except _OutOfCards:
        _void(game, commands.Void("no_cards"))


def _play(game: Position, player: BlackjackPlayer, index: int, action: Play) -> None:
    hand = player.hands[index]
    if action == "stand" or action == "surrender":
        hand.status = "stood" if action == "stand" else "surrendered"
        return
    if action == "double":
        game.pot.stake(player, hand.bet)
        hand.bet, hand.is_doubled = 2 * hand.bet, True
    elif action == "split":
        game.pot.stake(player, hand.bet)
        player.hands[index : index + 1] = hand.split()
    for drawing in (index, index + 1) if action == "split" else (index,):
        _deal_to(game, player, drawing, face_up=not game.rules.hidden_draws)
        _end_if_finished(game, player, drawing)


def _stand_all(game: Position, stand: commands.StandAll) -> None:
    player = game.players[stand.seat]
    for index, hand in enumerate(player.hands):
        if hand.status == "open" and not game.is_judged:
            hand.status = "stood"
            player.moves.append("stand")
            game.events.append(HandEvent("stand", player.seat, index))
    if player.asked_insurance:
        _insure(game, commands.Insure(player.seat, take=False))
    elif game.phase == "playing":
        _pass_turn(game)


def _end_if_finished(game: Position, player: BlackjackPlayer, index: int) -> None:
    status = player.hands[index].status = status_after_card(game.rules, player.hands[index])
    if status == "bust" or status == "natural":
        game.events.append(HandEvent(status, player.seat, index))


def _pass_turn(game: Position) -> None:
    for player in game.dealt_in:
        for index, hand in enumerate(player.hands):
            if hand.status == "open":
                game.turn = (player, index)
                return
    game.phase, game.turn = "dealer", None
    if not game.rules.hidden_draws:
        game.dealer.turned_up = True
        game.events.append(TableEvent("reveal"))


def _dealer_turn(game: Position, turn: commands.DealerTurn) -> None:
    expect(game.phase == "dealer" and not game.is_judged, "It is not the dealer's turn.")
    if game.dealer.wants_card(game.dealt_in, turn.choice):
        try:
            _deal_to_dealer(game, face_up=game.dealer.turned_up)
        except _OutOfCards:
            _void(game, commands.Void("no_cards"))
        return
    for player in game.dealt_in:
        settlement.judge(player, game.dealer.hand, game.rules)
    game.is_judged = True


def _void(game: Position, void: commands.Void) -> None:
    expect(game.phase in IN_PLAY, "No round is in play.")
    game.phase, game.turn, game.is_judged = "dealer", None, True
    for player in game.dealt_in:
        player.asked_insurance = False
        settlement.judge_void(player)
    game.events.append(VoidEvent("void", void.reason))


def _settle(game: Position, _: commands.Settle) -> None:
    expect(game.phase == "dealer" and game.is_judged, "There is no judged round to settle.")
    game.pot.pay_out(game.dealt_in)
    for player in game.dealt_in:
        for hand in player.hands:
            hand.face_up = len(hand.cards)
    game.phase, game.dealer.turned_up = "settled", True
    game.events.append(TableEvent("settled"))


def _deal_to(game: Position, player: BlackjackPlayer, index: int, face_up: bool) -> None:
    card, hand = _next_card(game), player.hands[index]
    hand.add_card(card)
    hand.face_up += face_up
    game.events.append(CardEvent("card", player.seat, index, card.short if face_up else None))


def _deal_to_dealer(game: Position, face_up: bool) -> None:
    card = _next_card(game)
    game.dealer.hand.add_card(card)
    game.events.append(CardEvent("card", None, 0, card.short if face_up else None))


def _next_card(game: Position) -> Card:
    deck, dealt = game.dealer.deck, game.dealer.dealt
    if (card := deck.deal_one()) is None:
        deck.take_back_discards(on_table=len(dealt))
        if (card := deck.deal_one()) is None:
            raise _OutOfCards
        game.events.append(ShuffleEvent("shuffle", "empty"))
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

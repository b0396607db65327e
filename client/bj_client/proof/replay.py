"""Plays a round again on the game itself, from its rules, its cards and its moves."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import get_args

from bj_client.proof.placement import misdealt
from bj_client.proof.seen import SeenRound
from bj_game import commands
from bj_game.cards import parse_cards
from bj_game.errors import Refusal
from bj_game.events import CardEvent
from bj_game.game import BlackjackGame
from bj_game.hand import BlackjackHand
from bj_game.money import MAX_CASH, Stakes, dollars, signed
from bj_game.rules import Rules, resolve_rules
from bj_game.view import SeatRecord
from bj_game.vocabulary import Answer


class Lie(Exception):
    """The record is not what its cards and moves lead to."""


def why_not_replayed(seen: SeenRound) -> str | None:
    """Say why a round cannot be played again, if it cannot."""
    if seen.rules is None or any(seat.moves is None for seat in seen.seats):
        return "its moves are not all known"
    if any(hand.outcome == "void" for seat in seen.seats for hand in seat.hands):
        return "it was void"
    has_new_move = any(move not in get_args(Answer) for seat in seen.seats for move in seat.moves or ())
    return "this client is older than the table's rules" if has_new_move or not _playable(seen.rules) else None


def wrong_play(seen: SeenRound, cards: Sequence[str]) -> str | None:
    """Name the first move, card, outcome or net that is not as the rules have it."""
    try:
        replay = Replay(seen, cards)
        deque(replay.answers(), maxlen=0)
        replay.check_ending()
    except Lie as lie:
        return str(lie)
    return None


class Replay:
    """A game that has been dealt a round's `cards`. It raises `Lie` where the record parts from it."""

    def __init__(self, seen: SeenRound, cards: Sequence[str]) -> None:
        assert seen.rules is not None
        self._seen, self._cards = seen, list(cards)
        self._seats = {seat.seat: seat for seat in seen.seats}
        self._moves = {seat.seat: deque(seat.moves or ()) for seat in seen.seats}
        self._owners: list[int | None] = []
        self.game = BlackjackGame(_playable(seen.rules) or seen.rules, Stakes(), lambda _: 0)
        self._apply(commands.OpenBetting(), "")
        self._apply(commands.Stack(parse_cards(" ".join(cards))), "the cards are not those of any shoe")
        for seat in seen.seats:
            cash = seen.cash.get(seat.seat, (MAX_CASH,))[0]
            self._apply(commands.Sit(seat.seat, seat.name, cash), "a seat was dealt twice")
            self._apply(commands.Bet(seat.seat, _first_bet(seat)), f"{seat.name}'s stakes are not those of any bet")
        self._apply(commands.Deal(), "nobody bet")

    def answers(self) -> Iterator[tuple[int, Answer]]:
        """Yield each seat and its answer, while `game` stands at the question."""
        for number, moves in self._moves.items():
            if moves and moves[0] in ("insure", "decline"):
                yield number, moves[0]
                self._answer(number, moves.popleft())
            elif "insurance" in self.game.offered(number):  # The dealer's bank may not have covered it.
                self._answer(number, "decline")
        while turn := self.game.turn:
            if moves := self._moves[turn.seat]:
                yield turn.seat, moves[0]
            self._answer(turn.seat, moves.popleft() if moves else "stand")
        for number, moves in self._moves.items():  # One who leaves stands on hands that may never be asked.
            for move in (move for move in moves if move != "stand"):
                raise Lie(f"{self._seats[number].name} was let {move} when no hand was open")

    def check_ending(self) -> None:
        """Have the dealer play, and compare all that came of it with the record."""
        game, held = self.game, self._seen.dealer
        while not game.is_judged:
            self._apply(commands.DealerTurn(choice=len(game.dealer().cards) < len(held)), "")
        result = game.result()
        for due in result.seats:
            self._check_cards(self._seats[due.seat], due)
        if held != result.dealer:
            raise Lie(self._dealers_fault(held, result.dealer))
        if result.cards != self._cards:
            raise Lie("the proof has other cards than the hands do")
        for due in result.seats:
            _check_money(self._seats[due.seat], due)

    def _answer(self, seat: int, move: Answer) -> None:
        command: commands.Command
        if move == "insure" or move == "decline":
            command = commands.Insure(seat, take=move == "insure")
        else:
            command = commands.Move(seat, "stand", shown=[]) if move == "cheat" else commands.Move(seat, move)
        self._apply(command, f"{self._seats[seat].name} was let {move} against the rules")

    def _apply(self, command: commands.Command, otherwise: str) -> None:
        try:
            self._owners += [event.seat for event in self.game.apply(command) if isinstance(event, CardEvent)]
        except Refusal as refusal:
            raise Lie(f"{otherwise} ({refusal.message.rstrip('.')})") from None

    def _check_cards(self, told: SeatRecord, due: SeatRecord) -> None:
        held = [hand.cards for hand in told.hands]
        if held != [hand.cards for hand in due.hands]:
            raise Lie(misdealt(self._cards, self._owners, told.seat, [*chain(*held)], f"{told.name}'s hand"))

    def _dealers_fault(self, held: list[str], due: list[str]) -> str:
        shared = min(len(held), len(due))
        if shared < 2 or held[:shared] != due[:shared]:
            return misdealt(self._cards, self._owners, None, held, "the dealer's hand")
        did, should = ("drew", "stand") if len(held) > shared else ("stood", "draw")
        return f"the dealer {did} on {BlackjackHand(due[:shared]).score()}, where the rules have it {should}"


def _check_money(told: SeatRecord, due: SeatRecord) -> None:
    for hand, right in zip(told.hands, due.hands, strict=True):
        if hand != right:
            given, owed = (f"{h.outcome} ({signed(h.net)} on {dollars(h.bet)})" for h in (hand, right))
            raise Lie(f"{told.name}'s {' '.join(hand.cards)} was settled as {given}, and should be {owed}")
    if told.insurance != due.insurance:
        raise Lie(f"{told.name}'s insurance is {dollars(told.insurance)}, and should be {dollars(due.insurance)}")
    if told.net != due.net:
        raise Lie(f"{told.name}'s net is {signed(told.net)}, and should be {signed(due.net)}")


def _first_bet(seat: SeatRecord) -> int:
    """Each double and each split stakes the first bet again."""
    return sum(hand.bet for hand in seat.hands) // (1 + sum(move in ("double", "split") for move in seat.moves or ()))


def _playable(rules: Rules) -> Rules | None:
    """Return the rules for one round with no shuffle, or None if they are a later server's."""
    try:
        return resolve_rules(rules.model_dump() | {"preset": "casino", "reshuffle_below": 0})
    except Refusal:
        return None

"""Watches a table's states, notes what the server promised and showed, and judges each round."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from bj_client.proof.check import deal_again, find_fault, left_unchecked
from bj_client.proof.play_log import PlayLog
from bj_client.proof.seen import SeenRound
from bj_game.fairness import full_counts
from bj_game.rules import MOST_DECKS, MOST_SPLITS, Rules
from bj_game.view import HandRecord, SeatRecord
from bj_protocol.records import RoundRecord
from bj_protocol.settings import Settings
from bj_protocol.state import SeatView, State, TableView

Status = Literal["proved", "failed", "unproved", "stacked"]

_Glimpse = tuple[int | None, int, int, int, str]
"""A card that was shown: the seat (None for the dealer), its number of hands then, the hand, the place, the card."""

_MOST_GLIMPSES = 2000


@dataclass(frozen=True)
class Verdict:
    """What came of checking a round. `seen` is None if the round's end was never seen."""

    round: int
    status: Status
    reason: str = ""
    seen: SeenRound | None = None


@dataclass
class _Round:
    first: TableView
    rules: Rules
    practice: bool
    counts: str
    expected_counts: list[str]
    seat: int | None = None
    entropy: list[str] = field(default_factory=list)
    has_bet: bool = False
    is_judged: bool = False
    counts_left: str | None = None
    log: PlayLog = field(default_factory=PlayLog)
    glimpses: set[_Glimpse] = field(default_factory=set)


class ProofTracker:
    """Follows one table at a time, over any number of connections."""

    def __init__(self) -> None:
        self._round: _Round | None = None
        self._missed_states = True

    @property
    def open_round_id(self) -> str | None:
        """The round that this player has bet on and not seen settled."""
        now = self._round
        return now.first.round_id if now and (now.has_bet or now.entropy) and not now.is_judged else None

    def note_gap(self) -> None:
        """Note that states may have been missed."""
        self._missed_states = True

    def forget_table(self) -> None:
        """Stop following a table that the player has left."""
        self._round = None

    def note_entropy(self, entropy: str) -> None:
        """Note what is about to be sent with a bet."""
        if self._round:
            self._round.entropy.append(entropy)

    def forget_entropy(self, entropy: str) -> None:
        """Note that a bet was refused."""
        if self._round and entropy in self._round.entropy:
            self._round.entropy.remove(entropy)

    def observe(self, state: State, settings: Settings) -> list[Verdict]:
        """Take in a state, and return the verdicts that it leads to."""
        if not (1 <= settings.rules.decks <= MOST_DECKS and settings.rules.max_splits <= MOST_SPLITS):
            is_over = any(event.kind == "settled" for event in state.events)
            return [Verdict(state.table.round, "unproved", "this client is older than the table's rules")] * is_over
        verdicts = []
        if self._round is None or self._round.first.round_id != state.table.round_id:
            begun = self._begin(state, settings)
            verdicts = self.give_up()
            self._round = begun
        now, came_late, self._missed_states = self._round, self._missed_states, False
        _note(now, state)
        now.log.note(state, came_late)
        if state.table.phase == "settled" and not now.is_judged:
            record = _record(state.table, now)
            # Only a round's first settled state is sure to have the seats that have left since.
            is_partial = came_late and record.proof and len(record.seats) < len(record.proof.entropy)
            verdicts += self.give_up() if is_partial else [self.judge(record, now.log.cash(state.table))]
            now.is_judged = True
        return verdicts

    def give_up(self) -> list[Verdict]:
        """Report the open round, if there is one, as lost."""
        if not (self._round and self.open_round_id):
            return []
        self._round.is_judged = True
        return [Verdict(self._round.first.round, "unproved", "its settlement was never seen")]

    def judge(self, record: RoundRecord, cash: dict[int, tuple[int, int]] | None = None) -> Verdict:
        """Judge the round being followed, by what was promised before it and not by what `record` claims."""
        now = self._round
        assert now is not None
        now.is_judged = True
        promised = {"commit": now.first.shoe.commit, "counts": now.counts, "rules": now.rules}
        seen = SeenRound(
            **vars(record.model_copy(update=promised)),
            cash=cash or {},
            practice=now.practice,
            my_seat=now.seat,
            my_entropy=_own_entropy(now, record),
            expected_counts=now.expected_counts,
        )
        status, reason = _conclude(now, seen)
        if seen.proof and status != "failed":
            now.counts_left = deal_again(seen, seen.proof)[1]
        return Verdict(seen.round, status, reason, seen.model_copy(update={"verdict": status, "reason": reason}))

    def _begin(self, state: State, settings: Settings) -> _Round:
        table, last, full = state.table, self._round, full_counts(settings.rules.decks)
        if any(event.kind == "shuffle" for event in state.events) and table.phase == "betting":
            expected = [full]
        elif last is None or self._missed_states:
            expected = []
        elif last.is_judged:
            expected = [last.counts_left] if last.counts_left else []
        else:  # A round that was never settled may not have changed the shoe.
            expected = last.expected_counts
        is_over = self._missed_states and table.phase in ("settled", "closed")
        is_practice = settings.practice_cash is not None
        return _Round(table, settings.rules, is_practice, table.shoe.counts, expected, is_judged=is_over)


def _note(now: _Round, state: State) -> None:
    if seat := state.my_seat:
        now.seat = seat.seat
        now.has_bet |= seat.bet > 0
    if now.practice and any(event.kind == "stacked" for event in state.events):
        now.counts, now.expected_counts = state.table.shoe.counts, []
    if len(now.glimpses) < _MOST_GLIMPSES:
        now.glimpses.update(_glimpses(state))


def _glimpses(state: State) -> Iterator[_Glimpse]:
    shown: list[tuple[int | None, list[list[str | None]]]] = [(None, [state.table.dealer.cards])]
    shown += [(seat.seat, [hand.cards for hand in seat.hands]) for seat in state.table.seats]
    if state.you:
        shown.append((state.you.seat, [list(hand.cards) for hand in state.you.hands]))
    for seat, hands in shown:
        for index, cards in enumerate(hands):
            yield from ((seat, len(hands), index, place, card) for place, card in enumerate(cards) if card)


def _own_entropy(now: _Round, record: RoundRecord) -> str | None:
    """Return the entropy of the bet that counted, if one did. Others may have been lost on the way, or late."""
    if not now.entropy or all(seat.seat != now.seat for seat in record.seats):
        return None
    return next((sent for sent in now.entropy if record.proof and sent in record.proof.entropy), now.entropy[-1])


def _conclude(now: _Round, seen: SeenRound) -> tuple[Status, str]:
    if fault := find_fault(seen) or _changed_card(now, seen):
        return "failed", fault
    if seen.proof is None:
        return "stacked", "the deck was stacked"
    if now.first.phase != "betting" or (now.has_bet and not now.entropy):
        return "unproved", "this client was not there for the bets"
    if now.has_bet and seen.my_entropy is None:
        return "unproved", "your bet was left out of the deal"
    return "proved", left_unchecked(seen)


def _changed_card(now: _Round, seen: SeenRound) -> str | None:
    final: dict[int | None, list[list[str]]] = {seat.seat: [hand.cards for hand in seat.hands] for seat in seen.seats}
    final[None] = [seen.dealer]
    for seat, count, index, place, card in now.glimpses:
        hands = final.get(seat, [])
        was_split_since = count != len(hands)
        if not any(card in hand for hand in hands) if was_split_since else hands[index][place : place + 1] != [card]:
            return f"{card} was shown in play, but is not there at the settlement"
    return None


def _record(table: TableView, now: _Round) -> RoundRecord:
    return RoundRecord(
        table=table.name,
        round=table.round,
        round_id=table.round_id,
        time=int(time.time()),
        decks=now.rules.decks,
        commit=table.shoe.commit,
        counts=table.shoe.counts,
        dealer=_named(table.dealer.cards),
        seats=[_seat_record(seat, now.log) for seat in table.seats if seat.hands],
        proof=table.proof,
    )


def _seat_record(seat: SeatView, log: PlayLog) -> SeatRecord:
    hands = [
        HandRecord(cards=_named(h.cards), bet=h.bet, outcome=h.outcome or "void", net=h.net or 0) for h in seat.hands
    ]
    return SeatRecord(seat.seat, seat.name, seat.insurance, seat.net or 0, hands, log.moves(seat.seat))


def _named(cards: list[str | None]) -> list[str]:
    return [card or "?" for card in cards]

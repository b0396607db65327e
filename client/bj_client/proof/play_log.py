"""What a round's states tell of each seat's moves and cash."""

from collections import defaultdict

from bj_game.events import HandEvent, MoneyEvent, SeatEvent
from bj_game.vocabulary import Answer
from bj_protocol.state import State, TableView


class PlayLog:
    """It is whole if no state has been missed since betting was open."""

    def __init__(self) -> None:
        self.is_whole = False
        self._moves: defaultdict[int, list[Answer]] = defaultdict(list)
        self._cash_before: dict[int, int] = {}

    def note(self, state: State, came_late: bool) -> None:
        """Take in a state, up to the one that settles the round."""
        self.is_whole = state.table.phase == "betting" or (self.is_whole and not came_late)
        for event in state.events:
            if isinstance(event, HandEvent) and event.kind != "bust" and event.kind != "natural":
                self._moves[event.seat].append("cheat" if event.kind == "cheated" else event.kind)
            elif isinstance(event, MoneyEvent) and event.kind == "insurance":
                self._moves[event.seat].insert(0, "insure" if event.amount else "decline")
            elif isinstance(event, MoneyEvent) and event.kind == "rebuy" and event.seat in self._cash_before:
                self._cash_before[event.seat] += event.amount
            elif isinstance(event, SeatEvent) and event.kind == "joined":
                self._cash_before.pop(event.seat, None)
        if state.table.phase == "betting":
            self._cash_before = {seat.seat: seat.cash + seat.bet for seat in state.table.seats}

    def moves(self, seat: int) -> list[Answer] | None:
        """Return a seat's answers, if all are known."""
        return self._moves[seat] if self.is_whole else None

    def cash(self, settled: TableView) -> dict[int, tuple[int, int]]:
        """Return the cash before the bet and after the round, of each seat for which both were seen."""
        known = [seat for seat in settled.seats if self.is_whole and seat.hands and seat.seat in self._cash_before]
        return {seat.seat: (self._cash_before[seat.seat], seat.cash) for seat in known}

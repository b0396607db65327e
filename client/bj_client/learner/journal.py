"""What becomes of the rounds that a client sees: the history files, and the summary on leaving."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bj_client.learner.lesson import Lesson
from bj_client.proof.history import append_round, keep_own_round
from bj_client.proof.seen import SeenRound


class Journal:
    """Every round goes to `history`, and the player's own to their file. Either may raise `UsageError`."""

    def __init__(self, history: Path | None, keeps_own: bool) -> None:
        self._history, self._keeps_own = history, keeps_own
        self._lesson, self._judge = Lesson(), ThreadPoolExecutor(1)
        if history:
            append_round(history, None)

    def note(self, seen: SeenRound) -> None:
        """Keep a round, and have it judged on another thread."""
        self._judge.submit(self._lesson.add, seen)
        if self._history:
            append_round(self._history, seen)
        if self._keeps_own and any(seat.seat == seen.my_seat for seat in seen.seats):
            self._keeps_own = False  # So that a failure is told once.
            keep_own_round(seen)
            self._keeps_own = True

    def summary(self) -> list[str]:
        """Return the parting lines on how the player did."""
        self._judge.shutdown()
        pointer = ["To see them: bj-lab review"] * bool(self._keeps_own and self._lesson.mistakes)
        return [self._lesson.summary(), *pointer] if self._lesson.nets else []

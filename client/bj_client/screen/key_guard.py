"""Keeps a bounced, held or late key from answering a question that the player has not seen."""

import asyncio
import time
from collections.abc import Callable

GUARD_SECONDS = 0.25
"""Nobody reads a new question and answers it faster than this."""
REPEAT_SECONDS = 0.12
"""A held key repeats faster than this."""
FIRST_REPEAT_SECONDS = 0.9
"""A held key starts to repeat within this."""


class KeyGuard:
    """Lets an answering key through only if it is a fresh press, made after the question appeared."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._opens_at = self._last_at = 0.0
        self._last_key = ""
        self._since_same_key = 0.0
        self._doubted: asyncio.TimerHandle | None = None

    def new_question(self) -> None:
        """Start the guard, and forget a key that was meant for the last question."""
        self._opens_at = self._now() + GUARD_SECONDS
        self._forget_doubted()

    def see(self, key: str) -> None:
        """Note a key. Every key must be seen, whether it answers or not."""
        now = self._now()
        self._since_same_key = now - self._last_at if key == self._last_key else FIRST_REPEAT_SECONDS
        self._last_key, self._last_at = key, now
        self._forget_doubted()

    def let_through(self, answer: Callable[[], None]) -> None:
        """Call `answer` if the key just seen is a fresh press."""
        if self._now() < self._opens_at or self._since_same_key < REPEAT_SECONDS:
            return
        if self._since_same_key < FIRST_REPEAT_SECONDS:
            # A second press and a held key's first repeat look the same, until another repeat follows.
            self._doubted = asyncio.get_running_loop().call_later(REPEAT_SECONDS, answer)
        else:
            answer()

    def _forget_doubted(self) -> None:
        if self._doubted:
            self._doubted.cancel()

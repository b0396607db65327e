"""A timer that can be asked for again and again without starting over."""

import asyncio
from collections.abc import Callable, Hashable


class Clock:
    """Times one thing at a time. It is reset far more often than it rings, so it keeps a timer that is early."""

    __slots__ = ("_deadline", "_loop", "_ring", "_subject", "_timer", "_wakes_at")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._ring: Callable[[], None] | None = None
        self._subject: Hashable = None
        self._timer: asyncio.TimerHandle | None = None
        self._deadline = self._wakes_at = 0.0

    def run(self, subject: Hashable, seconds: float, ring: Callable[[], None]) -> None:
        """Call `ring` after `seconds`, or never if that is 0. If `subject` is being timed already, carry on."""
        if not seconds:
            self.stop()
        elif self._ring is None or subject != self._subject:
            self._subject, self._ring, self._deadline = subject, ring, self._loop.time() + seconds
            if self._timer is None or self._wakes_at > self._deadline:
                self._set_timer()

    def stop(self) -> None:
        """Stop without ringing."""
        self._ring = self._subject = None

    def seconds_left(self) -> float | None:
        """Return the time left, or None if the clock is not running."""
        return max(0.0, round(self._deadline - self._loop.time(), 2)) if self._ring else None

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._wakes_at = self._loop.call_at(self._deadline, self._wake), self._deadline

    def _wake(self) -> None:
        ring, self._timer = self._ring, None
        if ring and self._deadline > self._wakes_at:
            self._set_timer()
        elif ring:
            self.stop()
            ring()

"""A timer that can be asked for again and again without starting over."""

import asyncio
from collections.abc import Callable, Hashable


class Clock:
    """Times one thing at a time."""

    __slots__ = ("_deadline", "_handle", "_subject")

    def __init__(self) -> None:
        self._handle: asyncio.TimerHandle | None = None
        self._subject: Hashable = None
        self._deadline = 0.0

    def run(self, subject: Hashable, seconds: float, ring: Callable[[], None]) -> None:
        """Call `ring` after `seconds`, or never if that is 0. If `subject` is being timed already, carry on."""
        if self._handle and seconds and subject == self._subject:
            return
        self.stop()
        if seconds:
            loop = asyncio.get_running_loop()
            self._subject, self._deadline = subject, loop.time() + seconds
            self._handle = loop.call_later(seconds, self._ring, ring)

    def stop(self) -> None:
        """Stop without ringing."""
        if self._handle:
            self._handle.cancel()
            self._handle = None

    def seconds_left(self) -> float | None:
        """Return the time left, or None if the clock is not running."""
        if self._handle is None:
            return None
        return max(0.0, round(self._deadline - asyncio.get_running_loop().time(), 2))

    def _ring(self, ring: Callable[[], None]) -> None:
        self._handle = None
        ring()

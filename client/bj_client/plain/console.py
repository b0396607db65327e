"""Lines in and lines out, where news may arrive while a question is waiting for its answer."""

import asyncio
import io
import sys
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from bj_client.options import Quit
from bj_game.text import clean

_LONGEST_LINE = 4096
_LINES_READ_AHEAD = 64
_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class Withdrawn(Exception):
    """The question was over before it was answered."""


class Console:
    """Standard input and output. A question ends with no line break, and a piped answer is echoed after it."""

    def __init__(self) -> None:
        self.is_interactive = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        self.typed: deque[str] = deque()
        self._has_ended = sys.stdin is None
        self._is_mid_line = False
        self._failure: BaseException | None = None
        self._news = asyncio.Event()
        self._room = threading.Semaphore(_LINES_READ_AHEAD)
        if sys.stdin:
            threading.Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()

    def say(self, *lines: str) -> None:
        """Print lines. A waiting question is put again below them."""
        if lines:
            self._write("\n" * self._is_mid_line + "".join(f"{clean(line)}\n" for line in lines))
            self._is_mid_line = False
        self._news.set()

    def fail(self, error: BaseException) -> None:
        """Raise `error` in whoever is waiting."""
        self._failure = error
        self._news.set()

    def end_line(self) -> None:
        """End the line of a question that will not be answered."""
        self._write("\n" * self._is_mid_line)
        self._is_mid_line = False

    async def ask(self, question: str, secret: bool = False, is_open: Callable[[], bool] = lambda: True) -> str:
        """Return the next line. Raises `Withdrawn` once the question is not open, or `Quit` at the end of input."""

        def is_over() -> bool:
            if is_open() and not self._is_mid_line:
                self._write(clean(question))
                self._is_mid_line = bool(question)
            return not is_open() or bool(self.typed) or self._has_ended

        try:
            with _no_echo() if secret and self.is_interactive else nullcontext():
                await self.wait(is_over)
            if not is_open():
                raise Withdrawn
            line = self.take_line()
            if question and not self.is_interactive:
                self._write("" if secret else line)
            self._is_mid_line &= secret or not self.is_interactive
            return line
        finally:
            self.end_line()

    async def confirm(self, question: str, ask: Callable[[str], Awaitable[str]] | None = None) -> bool:
        """Ask until the answer is yes or no."""
        while (answer := (await (ask or self.ask)(f"{question} (Y/N): ")).strip().lower()) not in _YES_OR_NO:
            self.say("Please answer Y or N.")
        return _YES_OR_NO[answer]

    def take_line(self) -> str:
        """Return a line that has been typed already."""
        if not self.typed:
            raise Quit
        self._room.release()
        return self.typed.popleft()

    async def wait(self, is_ready: Callable[[], object]) -> None:
        """Wait until `is_ready`, which is asked again after each line in or out."""
        while not self._failure and not is_ready():
            self._news.clear()
            await self._news.wait()
        if self._failure:
            raise self._failure

    def _write(self, text: str) -> None:
        print(text, end="", flush=True)

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        # Unbuffered: a daemon thread that holds sys.stdin's lock would abort Python as it exits.
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError):
                raw = getattr(sys.stdin.buffer, "raw", io.BytesIO())
                while self._room.acquire() and (line := raw.readline(_LONGEST_LINE)):
                    loop.call_soon_threadsafe(self._arrive, line.decode(sys.stdin.encoding, errors="replace"))
            loop.call_soon_threadsafe(self._arrive, None)

    def _arrive(self, line: str | None) -> None:
        if line is None:
            self._has_ended = True
        else:
            self.typed.append(clean(line.rstrip("\r\n")))
        self._news.set()


@contextmanager
def _no_echo() -> Iterator[None]:
    """Hide what is typed, where the terminal can."""
    if sys.platform == "win32":
        yield
        return
    import termios

    before = termios.tcgetattr(sys.stdin)
    termios.tcsetattr(sys.stdin, termios.TCSANOW, [*before[:3], before[3] & ~termios.ECHO, *before[4:]])
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)

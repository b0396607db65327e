"""Lines in and lines out, where news may arrive while a question is waiting for its answer."""

import asyncio
import io
import sys
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from typing import Self

from bj_client.answers import YES_OR_NO
from bj_client.plain.typing_line import LONGEST_LINE, TypingLine
from bj_client.player.asker import Quit
from bj_client.player.wording import CardWriter
from bj_game.text import clean

_LINES_READ_AHEAD = 64
_STILL_ASKING = " "


class Withdrawn(Exception):
    """The question was over before it was answered."""


class Console:
    """Standard input and output. A question ends with no line break, and a piped answer is echoed after it."""

    write_card: CardWriter = str
    repeats_questions = True

    def __init__(self) -> None:
        self.is_interactive = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        self.typed: deque[str] = deque()
        self._line = TypingLine(self._arrive)
        self._asking = ("", False)
        self._has_ended = sys.stdin is None
        self._failure: BaseException | None = None
        self._news = asyncio.Event()
        self._room = threading.Semaphore(_LINES_READ_AHEAD)

    @contextmanager
    def listening(self) -> Iterator[Self]:
        """Read standard input for the length of the block."""
        if sys.stdin and not self.is_interactive:
            threading.Thread(target=self._read_pipe, args=[asyncio.get_running_loop()], daemon=True).start()
        with self._line.taking_keys() if self.is_interactive else nullcontext():
            yield self

    def say(self, *lines: str) -> None:
        """Print lines. A waiting question is put again below them, with what has been typed of its answer."""
        if lines:
            self._line.end()
            print(*map(clean, lines), sep="\n", flush=True)
            if self._asking[0] and not self.repeats_questions:
                self._asking = (_STILL_ASKING, self._asking[1])
        self._news.set()

    def fail(self, error: BaseException) -> None:
        """Raise `error` in whoever is waiting."""
        self._failure = error
        self._news.set()

    async def ask(self, question: str, secret: bool = False, is_open: Callable[[], bool] = lambda: True) -> str:
        """Return the next line. Raises `Withdrawn` once the question is not open, or `Quit` at the end of input."""
        if secret:
            self.forget_typed()
        self._asking = (question, secret)
        try:
            await self.wait(lambda: not is_open() or self.typed or self._has_ended)
            if not is_open():
                raise Withdrawn
            self._line.put(*self._asking)
            line = self.take_line()
            self._line.echo(line)
            return line
        finally:
            self._asking = ("", False)
            self._line.end()

    async def confirm(
        self, question: str, ask: Callable[[str], Awaitable[str]] | None = None, words: Mapping[str, bool] = YES_OR_NO
    ) -> bool:
        """Ask until the answer is one of `words`."""
        while (answer := (await (ask or self.ask)(f"{question} (Y/N): ")).strip().lower()) not in words:
            self.say("Please answer Y or N.")
        return words[answer]

    def forget_typed(self) -> None:
        """Drop the lines that a person entered with no question before them, so that they answer no later one."""
        if self.is_interactive and self.typed:
            self.typed.clear()
            self.say("What you typed in the meantime was not sent.")

    def take_line(self) -> str:
        """Return a line that has been typed already."""
        if not self.typed:
            raise Quit
        self._room.release()
        return self.typed.popleft()

    async def wait(self, is_ready: Callable[[], object]) -> None:
        """Wait until `is_ready`, which is asked again after each line in or out."""
        while not self._failure and not is_ready():
            self._line.put(*self._asking)
            self._news.clear()
            await self._news.wait()
        if self._failure:
            raise self._failure

    def _read_pipe(self, loop: asyncio.AbstractEventLoop) -> None:
        # Unbuffered: a daemon thread that holds sys.stdin's lock would abort Python as it exits.
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError):
                raw = getattr(sys.stdin.buffer, "raw", io.BytesIO())
                while self._room.acquire() and (line := raw.readline(LONGEST_LINE)):
                    loop.call_soon_threadsafe(self._arrive, line.decode(sys.stdin.encoding, errors="replace"))
            loop.call_soon_threadsafe(self._arrive, None)

    def _arrive(self, line: str | None) -> None:
        if line is None:
            self._has_ended = True
        else:
            self.typed.append(clean(line.rstrip("\r\n")))
        self._news.set()

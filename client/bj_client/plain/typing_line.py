"""The last line of the plain dialogue: a question, and what a person has typed of its answer.

The terminal's own line editing cannot give back half a line to draw again after news, so keys are taken one by one.
Only text and backspaces are written.
"""

import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.utils import get_cwidth

from bj_client.keyboard import TextLine, key_name
from bj_game.text import clean

LONGEST_LINE = 4096


class TypingLine:
    """Calls `on_line` with each line that is entered, and with None at the end of input."""

    def __init__(self, on_line: Callable[[str | None], None]) -> None:
        self._on_line = on_line
        self._text = TextLine(LONGEST_LINE)
        self._question: str | None = None
        self._is_secret = self._is_mid_line = False

    @contextmanager
    def taking_keys(self) -> Iterator[None]:
        """Read a terminal's keys for the length of the block."""
        keyboard = create_input()
        with keyboard.raw_mode(), keyboard.attach(lambda: self._read(keyboard)):
            yield
            self.end()

    def put(self, question: str, secret: bool) -> None:
        """Show a question, unless it is on show already."""
        if question != self._question:
            self.end()
            if secret != self._is_secret:  # Half a password is never shown, and half a bet never starts one.
                self._text.reset()
            self._question, self._is_secret = question, secret
            before, after = self._shown()
            self._write(clean(question) + before + after + "\b" * get_cwidth(after))

    def echo(self, answer: str) -> None:
        """Show an answer that was piped in, or typed ahead of its question."""
        if self._is_mid_line and not self._is_secret:
            self._write(answer)

    def end(self) -> None:
        """Leave the line, so that something else can be written."""
        print(end="\n" * self._is_mid_line, flush=True)
        self._question, self._is_mid_line = None, False

    def _read(self, keyboard: Input) -> None:
        waiting = deque([*keyboard.read_keys(), *keyboard.flush_keys()])
        while waiting:
            self._press(key_name(waiting.popleft().key, waiting), keyboard)
        if keyboard.closed:
            self._on_line(None)

    def _press(self, key: str, keyboard: Input) -> None:
        if key == "c-c":
            signal.raise_signal(signal.SIGINT)
        elif key == "c-z" and sys.platform != "win32":
            with keyboard.cooked_mode():
                signal.raise_signal(signal.SIGTSTP)
        elif key in ("c-d", "c-z") and not self._text.text:
            self._on_line(None)
        elif key == "enter":
            print(flush=True)
            self._is_mid_line = False
            self._on_line(self._text.text)
            self._text.reset()
        else:
            self._edit(key)

    def _edit(self, key: str) -> None:
        old_before, old_after = self._shown()
        self._text.press(key)
        before, after = self._shown()
        kept = min(len(old_before), len(before))  # An edit is at the cursor, so all that is left of it stays.
        rest = after + " " * (get_cwidth(old_before + old_after) - get_cwidth(before + after))
        self._write("\b" * get_cwidth(old_before[kept:]) + before[kept:] + rest + "\b" * get_cwidth(rest))

    def _shown(self) -> tuple[str, str]:
        """Return the text on each side of the cursor."""
        document = self._text.document
        return ("", "") if self._is_secret else (document.text_before_cursor, document.text_after_cursor)

    def _write(self, text: str) -> None:
        print(text, end="", flush=True)
        self._is_mid_line |= bool(text)

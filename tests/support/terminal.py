"""The real full-screen client, drawn on a terminal emulator."""

import asyncio
import re
import signal

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from bj_client import cli
from tests.support.wire import PATIENCE


def flags_of(options):
    """Read keywords as `bj-client` reads its flags."""
    words = [options.pop("address")] if "address" in options else []
    for name, value in options.items():
        words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    return cli.read_flags(words)


class Emulator:
    """A screen that can be waited on. It is also the file that the client writes to."""

    encoding = "utf-8"

    def __init__(self, columns=80, rows=24):
        self.screen = pyte.Screen(columns, rows)
        self.written = ""
        self._stream = pyte.Stream(self.screen)
        self._changed = asyncio.Event()

    @property
    def lines(self):
        # A wide character's second cell is empty, which pyte's own `display` can trip over.
        cells = self.screen.buffer
        return ["".join(cells[y][x].data for x in range(self.screen.columns)) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def write(self, text):
        self.written += text
        self._stream.feed(text)

    def flush(self):
        self._changed.set()

    def isatty(self):
        return True

    async def until(self, is_wanted):
        try:
            async with asyncio.timeout(PATIENCE):
                while not is_wanted():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"The screen stayed like this:\n{self.text}") from None

    async def shows(self, *patterns):
        await self.until(lambda: all(re.search(pattern, self.text) for pattern in patterns))

    def column_of(self, text, row_with):
        y = next(y for y, line in enumerate(self.lines) if row_with in line)
        cells = [self.screen.buffer[y][x].data for x in range(self.screen.columns)]
        return next(x for x in range(len(cells)) if cells[x] and "".join(cells[x:]).startswith(text))


class Terminal(Emulator):
    """Runs the client in this process. `client` is its task, whose result is the parting lines."""

    @classmethod
    async def open(cls, stack, columns=80, rows=24, **options):
        terminal = cls(columns, rows)
        terminal.keyboard = stack.enter_context(create_pipe_input())
        terminal.client = asyncio.create_task(terminal._run(flags_of(options)))
        stack.push_async_callback(terminal.interrupt)
        return terminal

    async def _run(self, flags):
        output = Vt100_Output(self, lambda: Size(self.screen.lines, self.screen.columns), term="xterm")
        with create_app_session(self.keyboard, output):
            return await cli.run(flags)

    def press(self, keys):
        self.keyboard.send_text(keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        signal.raise_signal(signal.SIGWINCH)

    async def interrupt(self):
        self.press("\x03")
        return await asyncio.wait_for(self.client, PATIENCE)

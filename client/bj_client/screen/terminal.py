"""The terminal: it shows whatever lines `paint` returns, and passes keys on by name."""

import asyncio
import codecs
import locale
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Self

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import ColorDepth

from bj_client.keyboard import key_name
from bj_client.screen.styled_text import BOLD, FAINT, Line, clip, in_ascii

_ESCAPE_SECONDS = 0.05


class Terminal:
    """A full-screen application. It needs nothing of the game, so it can be up while the rest is loading."""

    def __init__(self) -> None:
        self.paint: Callable[[int, int], list[Line]] = lambda *_: [[(BOLD, " bj-table"), (FAINT, " · shuffling...")]]
        self.on_key: Callable[[str], None] = lambda key: None
        self.on_paste: Callable[[str], None] = lambda text: None
        self._interrupt: Callable[[], object] = lambda: None
        bindings = KeyBindings()
        bindings.add(Keys.Any)(self._press)
        self._app: Application[None] = Application(
            Layout(Window(FormattedTextControl(self._text), always_hide_cursor=True)),
            key_bindings=bindings,
            full_screen=True,
            color_depth=ColorDepth.from_env(),  # NO_COLOR
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,  # Elsewhere a signal tells.
        )
        self._app.ttimeoutlen = _ESCAPE_SECONDS
        self._is_utf8 = _is_utf8(self._app.output.encoding())

    @asynccontextmanager
    async def showing(self) -> AsyncIterator[Self]:
        """Take the terminal over, paint it once, and give it back at the end of the block. Ctrl-C cancels the block."""
        painted, task = asyncio.Event(), asyncio.current_task()
        assert task is not None
        self._interrupt = task.cancel
        self._app.after_render += lambda _: painted.set()
        running = asyncio.create_task(self._app.run_async(set_exception_handler=False))
        running.add_done_callback(lambda _: painted.set())
        running.add_done_callback(lambda _: self._interrupt())
        try:
            await painted.wait()
            yield self
        finally:
            self._interrupt = lambda: None
            if self._app.future and not self._app.future.done():
                self._app.exit()
            with suppress(EOFError):  # The terminal has gone.
                await running

    def repaint(self) -> None:
        """Paint again soon. Only the cells that changed are written."""
        self._app.invalidate()

    def ring(self) -> None:
        """Ring the terminal's bell."""
        self._app.output.bell()

    def _text(self) -> StyleAndTextTuples:
        size = self._app.output.get_size()
        text: StyleAndTextTuples = []
        for line in self.paint(size.columns - 1, size.rows)[: size.rows]:  # Some terminals wrap at the last column.
            line = clip(line, size.columns - 1)
            text += [*(line if self._is_utf8 else in_ascii(line)), ("", "\n")]
        return text[:-1]

    def _press(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key in (Keys.ControlC, Keys.SIGINT):
            self._interrupt()
        elif key == Keys.ControlL:
            self._app.renderer.clear()
        elif key == Keys.ControlZ:
            self._app.suspend_to_background()
        elif key == Keys.BracketedPaste:
            self.on_paste(event.data)
        else:
            self.on_key(key_name(key, event.key_processor.input_queue))


def _is_utf8(output_encoding: str) -> bool:
    # Python writes UTF-8 even in the C locale, so the locale is asked as well. Windows consoles take any text.
    encodings = [] if sys.platform == "win32" else [output_encoding, locale.getencoding()]
    return all(codecs.lookup(encoding).name == "utf-8" for encoding in encodings)

"""What the screen's parts share: the model, the dialog in front, and the work going on behind."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from bj_client.net.connection import ConnectionLost
from bj_client.player.asker import Quit
from bj_client.player.table_state import TableState
from bj_client.screen.dialogs import Confirm, Dialog, Page, Prompt, Result
from bj_client.screen.key_guard import KeyGuard
from bj_client.screen.model import Model
from bj_client.screen.paint import LOG_HEIGHT, log_height, paint
from bj_client.screen.styled_text import BAD, BOLD, Line
from bj_client.screen.terminal import Terminal
from bj_game.errors import Refusal


class Window:
    """Shows lines and dialogs, and runs work behind them. `ended` is done on quitting, or with what went wrong."""

    is_interactive = True

    def __init__(self, now: TableState, terminal: Terminal) -> None:
        self.model = Model(now)
        self.terminal = terminal
        self.guard = KeyGuard()
        self.ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._tasks: set[asyncio.Task[None]] = set()
        self._tick: asyncio.TimerHandle | None = None
        self._height = 0
        terminal.paint = self._paint
        terminal.on_key = self.press_in_dialog
        terminal.on_paste = lambda text: self.model.dialog.paste(text) if self.model.dialog else None

    def say(self, line: str, style: str = BOLD) -> None:
        """Add a line to the log."""
        self.model.log.append((style, line))
        self.terminal.repaint()

    def reply(self, line: str, style: str) -> None:
        """Answer a key in the log, and on a page too if the window leaves the log too little room."""
        self.say(line, style)
        if log_height(self._height) < LOG_HEIGHT and not self.model.dialog:
            self.show(Page("", [line]))

    async def ask(self, question: str, secret: bool = False) -> str:
        """Ask for a line of text."""
        answer = await self.show(Prompt(question, secret))
        if answer is None:
            raise Quit
        return answer

    async def confirm(self, question: str) -> bool:
        """Ask for Y or N."""
        return bool(await self.show(Confirm(question)))

    def show(self, dialog: Dialog[Result]) -> asyncio.Future[Result | None]:
        """Put a dialog in front at once, so that the very next key goes to it, and return its result to come."""
        self.close_dialog()
        self.model.dialog = dialog
        self.terminal.repaint()
        return dialog.result

    def close_dialog(self) -> None:
        """Take the dialog away, as Escape would."""
        if self.model.dialog:
            self.model.dialog.finish(None)
            self.model.dialog = None

    def press_in_dialog(self, key: str) -> None:
        """Give a key to the dialog in front, if there is one."""
        if dialog := self.model.dialog:
            dialog.press(key)
            if dialog.result.done():
                self.model.dialog = None
                self.guard.new_question()

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        """Do something in the background. A refusal goes to the log, and any other fault ends the visit."""
        task = asyncio.create_task(self._attempt(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # In case it was cancelled before it began.

    def end(self, error: BaseException | None = None) -> None:
        """End the visit."""
        if self.ended.done():
            return
        if error:
            self.ended.set_exception(error)
        else:
            self.ended.set_result(None)

    def stop_work(self) -> None:
        """Cancel all that is going on in the background."""
        for task in self._tasks:
            task.cancel()

    async def _attempt(self, work: Coroutine[Any, Any, object]) -> None:
        try:
            await work
        except Refusal as refusal:
            if refusal.code != "stale_decision":  # The screen has moved on to the next question already.
                self.reply(refusal.message, BAD)
        except (Quit, ConnectionLost):
            pass  # A cancelled prompt needs no word, and the log tells of a lost connection.
        except Exception as error:
            self.end(error)
        self.terminal.repaint()

    def _paint(self, width: int, height: int) -> list[Line]:
        """Paint, and wake again only if a clock is about to show another second."""
        if self._tick:
            self._tick.cancel()
        if left := self.model.now.seconds_left():
            self._tick = asyncio.get_running_loop().call_later(left % 1 + 0.01, self.terminal.repaint)
        self._height = height
        return paint(self.model, width, height)

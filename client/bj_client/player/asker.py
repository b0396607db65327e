"""How the rest of the client puts a question to the player, whichever front end is showing."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Quit(Exception):
    """The player wants to stop, or their input has ended."""


class Asker(Protocol):
    """A front end, as far as signing in needs one."""

    is_interactive: bool

    def say(self, line: str) -> None:
        """Show a line."""

    async def ask(self, question: str, secret: bool = False) -> str:
        """Return the answer to a question, or raise `Quit`."""

    async def confirm(self, question: str) -> bool:
        """Return whether the answer is yes."""


@contextmanager
def until_quit() -> Iterator[None]:
    """End the block quietly on `Quit`, or on Ctrl-C, which arrives as a cancellation."""
    try:
        yield
    except Quit:
        pass
    except asyncio.CancelledError:
        if task := asyncio.current_task():
            task.uncancel()

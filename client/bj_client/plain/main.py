"""Runs the plain dialogue from signing in to the parting line."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from bj_client.companion import Companion
from bj_client.options import Options, Quit
from bj_client.plain.commands import Commands
from bj_client.plain.console import Console
from bj_client.plain.dialogue import Dialogue
from bj_client.plain.reporter import Reporter
from bj_client.player.session import Session, open_session


async def play_plain(options: Options) -> None:
    """Play until the player says no, the input ends, Ctrl-C is pressed, or the game is over."""
    console = Console()
    with _until_quit():
        async with open_session(options, console) as session:
            await _play(session, console)
            console.say(*await session.farewell())


async def _play(session: Session, console: Console) -> None:
    companion = Companion(session)
    reporter = Reporter(session, console, companion)
    reporting = asyncio.create_task(reporter.run())
    try:
        with _until_quit():
            await Dialogue(session, console, reporter, Commands(session, console, companion)).run()
        if session.options.solo:
            await session.play_out()
            await console.wait(reporter.is_caught_up)
    finally:
        reporting.cancel()


@contextmanager
def _until_quit() -> Iterator[None]:
    """End the block quietly on `Quit`, or on Ctrl-C, which asyncio turns into a cancellation."""
    try:
        yield
    except Quit:
        pass
    except asyncio.CancelledError:
        if task := asyncio.current_task():
            task.uncancel()

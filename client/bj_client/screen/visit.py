"""One visit on the full screen: sign in, play, and leave."""

import asyncio
from contextlib import AsyncExitStack, suppress

from bj_client.companion import Companion
from bj_client.options import Options, Quit
from bj_client.player.narration import dealer_line, result_line
from bj_client.player.session import Session, open_session
from bj_client.screen.commands import Commands
from bj_client.screen.keys import Keys
from bj_client.screen.terminal import Terminal
from bj_client.screen.updates import Updates
from bj_client.screen.window import Window


async def visit(options: Options, terminal: Terminal) -> list[str]:
    """Play until the player quits, and return the parting lines."""
    window = Window(options, terminal)
    async with AsyncExitStack() as stack:
        interrupt = asyncio.create_task(terminal.interrupted.wait())
        stack.callback(interrupt.cancel)
        entering = asyncio.create_task(_enter(stack, window))
        await asyncio.wait([entering, interrupt], return_when=asyncio.FIRST_COMPLETED)
        entering.cancel()
        with suppress(Quit, asyncio.CancelledError):
            session = await entering
            interrupt.add_done_callback(lambda _: window.end())
            return await _play(window, session)
    return []


async def _enter(stack: AsyncExitStack, window: Window) -> Session:
    options = window.model.options
    session = await stack.enter_async_context(open_session(options, window))
    if table := options.table or session.held_table:
        await session.join_asking(table, options.watch, window)
    window.model.name, window.model.account_cash = session.name, session.account_cash
    window.model.log.clear()
    return session


async def _play(window: Window, session: Session) -> list[str]:
    companion = Companion(session)
    window.model.muted = companion.muted
    updates = Updates(window, session, companion)
    window.terminal.on_key = Keys(window, session, Commands(window, session, companion)).press
    window.start(updates.follow())
    window.start(updates.keep_lobby_current())
    try:
        await window.ended
        window.close_dialog()
        window.terminal.on_key = lambda key: None
        last_round = await _play_out(window, session) if session.options.solo else []
    finally:
        window.stop_work()
    return updates.warnings + last_round + await session.farewell()


async def _play_out(window: Window, session: Session) -> list[str]:
    """Settle the hands that a solo player has quit on, and say how they ended."""
    before = window.model.last_settled
    await session.play_out()
    settled = window.model.last_settled
    if settled is before or not (settled and settled.my_seat):
        return []
    return [dealer_line(settled), result_line(settled, settled.my_seat)]

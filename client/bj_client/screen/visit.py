"""One visit on the full screen: sign in, play, and leave."""

import asyncio
from contextlib import AsyncExitStack, suppress

from bj_client.companion import Companion
from bj_client.narration import dealer_line, result_line
from bj_client.options import Options, Quit
from bj_client.screen.desk import Desk
from bj_client.screen.errands import Errands
from bj_client.screen.feed import Feed
from bj_client.screen.keys import Keys
from bj_client.screen.shell import Shell
from bj_client.session import Session, open_session


async def visit(options: Options, shell: Shell) -> list[str]:
    """Play until the player quits, and return the parting lines."""
    desk = Desk(options, shell)
    async with AsyncExitStack() as stack:
        interrupt = asyncio.create_task(shell.interrupted.wait())
        stack.callback(interrupt.cancel)
        entering = asyncio.create_task(_enter(stack, desk))
        await asyncio.wait([entering, interrupt], return_when=asyncio.FIRST_COMPLETED)
        entering.cancel()
        with suppress(Quit, asyncio.CancelledError):
            session = await entering
            interrupt.add_done_callback(lambda _: desk.end())
            return await _play(desk, session)
    return []


async def _enter(stack: AsyncExitStack, desk: Desk) -> Session:
    options = desk.model.options
    session = await stack.enter_async_context(open_session(options, desk))
    if table := options.table or session.held_table:
        await session.join_asking(table, options.watch, desk)
    desk.model.name, desk.model.account_cash = session.name, session.account_cash
    desk.model.log.clear()
    return session


async def _play(desk: Desk, session: Session) -> list[str]:
    companion = Companion(session)
    desk.model.muted = companion.muted
    feed = Feed(desk, session, companion)
    desk.shell.on_key = Keys(desk, session, Errands(desk, session, companion)).press
    desk.start(feed.follow())
    desk.start(feed.keep_lobby_current())
    try:
        await desk.ended
        desk.close_dialog()
        desk.shell.on_key = lambda key: None
        last_round = await _play_out(desk, session) if session.options.solo else []
    finally:
        desk.stop_work()
    return feed.warnings + last_round + await session.farewell()


async def _play_out(desk: Desk, session: Session) -> list[str]:
    """Settle the hands that a solo player has quit on, and say how they ended."""
    before = desk.model.last_settled
    await session.play_out()
    settled = desk.model.last_settled
    if settled is before or not (settled and settled.my_seat):
        return []
    return [dealer_line(settled), result_line(settled, settled.my_seat)]

"""`bj-lab bots`: seat some bots at a server."""

import asyncio
import itertools
import secrets
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import replace

from bj_client.bots.bot import BOT_NAMES, play_as_bot
from bj_client.bots.strategies import Strategy
from bj_client.lab.report import Report
from bj_client.net.connection import Connection
from bj_client.player.lobby import first_free
from bj_client.player.sign_in import Credentials, MovedServer
from bj_client.player.wording import verdict_line
from bj_client.proof.tracker import Verdict
from bj_game.errors import Refusal
from bj_game.money import dollars
from bj_protocol.command_line import Failure

_MOST_NAMES_TRIED = 2000


async def run_bots(
    server: Credentials,
    table: str | None,
    table_password: str | None,
    count: int,
    rounds: int | None,
    strategy: Strategy | None = None,
) -> Report:
    """Play until each bot has had its `rounds`, or Ctrl-C. With no `table`, they fill the tables in order."""
    async with AsyncExitStack() as stack:
        names = _names()
        bots = []
        for _ in range(count):
            bot = await stack.enter_async_context(aclosing(await _sign_in(server, names, table)))
            stack.push_async_callback(_leave, bot)
            await _sit(bot, table, table_password)
            bots.append(bot)
        cash: dict[str, int] = {}
        with suppress(asyncio.CancelledError):
            await asyncio.gather(*(_play(bot, rounds, strategy, cash) for bot in bots))
    return Report({"cash": cash}, "\n".join(f"{name} leaves with {dollars(cents)}." for name, cents in cash.items()))


def _names() -> Iterator[str]:
    return itertools.chain(BOT_NAMES, (f"bot-{number}" for number in range(len(BOT_NAMES) + 1, _MOST_NAMES_TRIED)))


async def _sign_in(server: Credentials, names: Iterator[str], table: str | None) -> Connection:
    """Sign in under the next name that is free, or whose token is kept from an earlier run."""
    for name in names:
        try:
            bot = await replace(server, name=name, is_bot=True, session=secrets.token_hex(8)).connect()
            held = bot.welcome and bot.welcome.table
            if not (held and table and held.lower() != table.lower()):
                return bot
            await bot.aclose()  # It may have a hand in play at the other table.
        except MovedServer:
            pass  # A bot cannot be asked whether its token may go to a new address.
        except Refusal as refusal:
            if refusal.code not in ("name_taken", "already_connected", "banned"):
                raise
    raise Failure("Every name for a bot is taken on that server.")


async def _sit(bot: Connection, wanted: str | None, password: str | None) -> None:
    held = bot.welcome.table if bot.welcome else None
    if held:
        await bot.join(held)
        return
    free = None if wanted else first_free([table for table in await bot.list_tables() if not table.has_password])
    table = wanted or (free and free.name)
    if not table:
        raise Failure("No table has a free seat. Use a smaller --count.")
    await bot.join(table, password=password)


async def _play(bot: Connection, rounds: int | None, strategy: Strategy | None, cash: dict[str, int]) -> None:
    assert bot.welcome is not None
    warning = asyncio.create_task(_warn_of_failed_proofs(bot))
    try:
        await play_as_bot(bot, rounds=rounds, thinking=bot.settings.pace if bot.settings else 0, strategy=strategy)
    finally:
        warning.cancel()
        seat = bot.state.my_seat if bot.state else None
        cash[bot.welcome.name] = seat.cash if seat else bot.welcome.cash
        await _leave(bot)


async def _leave(bot: Connection) -> None:
    """Give the seat up, however the run ends: one that is only dropped stays held."""
    with suppress(Refusal, Failure):
        if bot.settings:
            await bot.leave()


async def _warn_of_failed_proofs(bot: Connection) -> None:
    with suppress(Failure):
        while message := await bot.receive():
            if isinstance(message, Verdict) and message.status == "failed":
                print(verdict_line(message), file=sys.stderr)

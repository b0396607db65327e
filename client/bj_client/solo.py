"""Solo play: a private server in this process, with one practice table and perhaps some bots."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any

from bj_client.bots.bot import BOT_NAMES, play_as_bot
from bj_client.net.connection import connect
from bj_client.player.asker import Asker
from bj_client.player.session import Session
from bj_game.errors import Refusal
from bj_game.money import DOLLAR, STARTING_CASH, parse_dollars
from bj_game.rules import Rules
from bj_protocol.command_line import UsageError
from bj_server import serve

_PACE = 0.3
_BOT_THINKING_SECONDS = 0.5


@dataclass(frozen=True)
class SoloGame:
    """Money is in cents. With `asks_cash`, a game of `pot` asks for the amounts that are missing."""

    rules: Rules
    name: str
    cash: int | None
    dealer_cash: int | None
    first_cards: list[str]
    bots: int
    asks_cash: bool


@asynccontextmanager
async def solo_session(game: SoloGame, asker: Asker) -> AsyncIterator[Session]:
    """Seat the player, and then the bots, at a table of their own."""
    table = await _table(game, asker)
    password = secrets.token_hex()  # The port is open to this machine's other users.
    server = serve(
        tables=[table],
        password=password,
        rebuy=False,
        web=False,
        overflow=False,
        no_limits=True,
        limits={"shutdown_seconds": 0},
    )
    async with AsyncExitStack() as stack:
        url = (await stack.enter_async_context(server)).url
        connection = await stack.enter_async_context(connect(url, game.name, password=password))
        await connection.join(game.rules.preset)
        if game.first_cards:
            await connection.stack_deck(game.first_cards)
        for bot_name in [each for each in BOT_NAMES if each != game.name.lower()][: game.bots]:
            bot = await stack.enter_async_context(connect(url, bot_name, password=password, bot=True))
            await bot.join(game.rules.preset)
            thinking = _BOT_THINKING_SECONDS if asker.is_interactive else 0
            stack.callback(asyncio.create_task(play_as_bot(bot, thinking=thinking, bets_last=True)).cancel)
        yield Session(connection, None, asker)


async def _table(game: SoloGame, asker: Asker) -> dict[str, Any]:
    rules, cash, dealer_cash = game.rules, game.cash, game.dealer_cash
    if rules.preset == "pot":
        cash = cash or (await _ask_cash(asker, "Player") if game.asks_cash else STARTING_CASH)
        dealer_cash = dealer_cash or (await _ask_cash(asker, "Dealer") if game.asks_cash else STARTING_CASH)
    if dealer_cash and dealer_cash < rules.natural_win(DOLLAR):
        raise UsageError("The dealer could not pay a blackjack on a $1 bet. Give --dealer-cash 2 or more.")
    return {
        "name": rules.preset,
        "rules": rules.model_dump(),
        "practice_cash": (cash or STARTING_CASH) // DOLLAR,
        "dealer_cash": dealer_cash and dealer_cash // DOLLAR,
        "bet_seconds": 0,
        "turn_seconds": 0,
        "pace": _PACE if asker.is_interactive else 0,
    }


async def _ask_cash(asker: Asker, whose: str) -> int:
    while True:
        answer = await asker.ask(f"{whose}'s starting cash (Enter for $100) : ")
        try:
            return parse_dollars(answer) if answer.strip() else STARTING_CASH
        except Refusal as refusal:
            asker.say(refusal.message)

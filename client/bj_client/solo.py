"""Solo play: a private server in this process, with one practice table and perhaps some bots."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from bj_client.bots import BOT_NAMES, play_as_bot
from bj_client.net.connection import Connection, connect
from bj_client.options import Asker, Options
from bj_client.player.sign_in import Credentials
from bj_client.proof.tracker import ProofTracker
from bj_game.cards import parse_cards
from bj_game.errors import Refusal
from bj_game.money import DOLLAR, STARTING_CASH, parse_dollars
from bj_game.rules import Rules, typed_rules
from bj_protocol.command_line import UsageError
from bj_protocol.names import check_name
from bj_server import Deck, serve

_PACE = 0.3
_BOT_THINKING_SECONDS = 0.5


@asynccontextmanager
async def solo_table(
    options: Options, asker: Asker, tracker: ProofTracker
) -> AsyncIterator[tuple[Connection, Credentials]]:
    """Seat the player, and then the bots, at a table of their own."""
    rules, name = _checked(options)
    table = await _table(options, rules, asker)
    password = secrets.token_hex()  # The port is open to this machine's other users.
    limits = {"shutdown_seconds": 0}
    server = serve(tables=[table], password=password, rebuy=False, no_limits=True, limits=limits)
    async with AsyncExitStack() as stack:
        url = (await stack.enter_async_context(server)).url
        credentials = Credentials(url, name, options, None, password)
        connection = await credentials.connect(tracker)
        await connection.join(rules.preset)
        if options.deck is not None and not options.offers_test_case(rules.preset):
            await connection.stack_deck(options.cards_to_stack())
        for bot_name in [each for each in BOT_NAMES if each != name.lower()][: options.bots]:
            bot = await stack.enter_async_context(connect(url, bot_name, password=password, bot=True))
            await bot.join(rules.preset)
            thinking = _BOT_THINKING_SECONDS if asker.is_interactive else 0
            stack.callback(asyncio.create_task(play_as_bot(bot, thinking=thinking, bets_last=True)).cancel)
        yield connection, credentials


def _checked(options: Options) -> tuple[Rules, str]:
    try:
        rules = typed_rules("casino" if options.rules is None else options.rules, options.set)
        if options.deck is not None:
            Deck(rules.decks).stack(parse_cards(options.deck))
        return rules, check_name(options.name or "Player")
    except Refusal as refusal:
        raise UsageError(refusal.message) from None


async def _table(options: Options, rules: Rules, asker: Asker) -> dict[str, Any]:
    cash, dealer_cash = options.cash, options.dealer_cash
    if rules.preset == "pot":
        cash = cash or (await _ask_cash(asker, "Player") if options.plain else STARTING_CASH)
        dealer_cash = dealer_cash or (await _ask_cash(asker, "Dealer") if options.plain else STARTING_CASH)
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

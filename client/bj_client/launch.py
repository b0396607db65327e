"""Turns `bj-client`'s flags into a session, solo or remote, and hands it to a front end."""

from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager
from typing import TYPE_CHECKING

from bj_client.learner.journal import Journal
from bj_client.player.asker import Asker, until_quit
from bj_client.player.session import Session
from bj_client.player.sign_in import Credentials, sign_in
from bj_client.player.table_client import FrontEnd, TableClient
from bj_client.player.table_state import TableState
from bj_client.player.wording import card_in_words
from bj_game.cards import parse_cards
from bj_game.deck import Deck
from bj_game.errors import Refusal
from bj_protocol.command_line import UsageError, flagged_rules

if TYPE_CHECKING:
    from bj_client.screen.terminal import Terminal


async def play_plain(flags: Namespace) -> list[str]:
    """Play in the plain dialogue, and return the parting lines."""
    from bj_client.plain.front_end import PlainFrontEnd
    from bj_client.plain.reader import ReaderFrontEnd

    now = _table_state(flags)
    with (ReaderFrontEnd if flags.reader else PlainFrontEnd)(now, flags.deck, flags.watch).listening() as front_end:
        return await _play(flags, front_end, now)


async def drill(flags: Namespace) -> list[str]:
    """Run a drill, and return the parting lines."""
    from bj_client.plain.drill import Drill

    with Drill(flagged_rules(flags), card_in_words if flags.reader else str).listening() as console:
        return await console.run(flags.drill)


async def play_full_screen(flags: Namespace, terminal: "Terminal") -> list[str]:
    """Play on the full screen, and return the parting lines."""
    from bj_client.screen.front_end import ScreenFrontEnd

    now = _table_state(flags)
    return await _play(flags, ScreenFrontEnd(now, terminal, not flags.no_bell, flags.watch), now)


def _table_state(flags: Namespace) -> TableState:
    now = TableState(is_solo=flags.solo, is_training=flags.train, is_counting=flags.count, is_read_aloud=flags.reader)
    now.is_handout = flags.solo and flags.plain and not flags.reader and flagged_rules(flags).preset == "five-card"
    return now


async def _play(flags: Namespace, front_end: FrontEnd, now: TableState) -> list[str]:
    journal = Journal(flags.history, keeps_own=not flags.no_history)
    with until_quit():
        async with _solo(flags, front_end, now.is_handout) if flags.solo else _remote(flags, front_end) as session:
            told = await front_end.play(TableClient(session, front_end, now, journal))
            farewell = await session.farewell()
            return ([] if now.is_handout else journal.summary()) + told + farewell
    return []


@asynccontextmanager
async def _remote(flags: Namespace, asker: Asker) -> AsyncIterator[Session]:
    credentials = Credentials(flags.address, flags.name or "", flags.trust, flags.password, flags.token)
    async with aclosing(
        Session(await sign_in(credentials, asker), credentials, asker, flags.table_password)
    ) as session:
        await session.enter(flags.table, flags.watch)
        yield session


def _solo(flags: Namespace, asker: Asker, is_handout: bool) -> AbstractAsyncContextManager[Session]:
    from bj_client.solo import SoloGame, solo_session  # This brings in the whole server.

    try:
        rules, cards = flagged_rules(flags), parse_cards(flags.deck or "")
        if flags.deck is not None:
            Deck(rules.decks).stack(cards)
    except Refusal as refusal:
        raise UsageError(refusal.message) from None
    first_cards = [] if is_handout else [card.short for card in cards]  # The handout stacks when it is told to.
    game = SoloGame(rules, flags.name or "Player", flags.cash, flags.dealer_cash, first_cards, flags.bots, flags.plain)
    return solo_session(game, asker)

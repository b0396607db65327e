"""Bots: ordinary clients that play a strategy, by default the chart for the table's rules."""

import asyncio
from contextlib import suppress
from functools import partial

from bj_client.bots.strategies import BUILT_IN, Strategy, turn_of
from bj_client.net.connection import Connection
from bj_game.errors import Refusal
from bj_game.money import DOLLAR
from bj_protocol.state import State

BOT_NAMES = ("bot-north", "bot-east", "bot-south", "bot-west", "bot-red", "bot-blue", "bot-green")
_USUAL_BET = 5 * DOLLAR
_SECONDS_AFTER_A_REFUSAL = 0.1


async def play_as_bot(
    connection: Connection,
    *,
    rounds: int | None = None,
    thinking: float = 0,
    bets_last: bool = False,
    strategy: Strategy | None = None,
) -> None:
    """Play at the table that `connection` has joined.

    It stops after `rounds`, or when it has no seat or no money. With `bets_last` it lets people bet first.
    """
    played = 0
    with suppress(Refusal):  # The seat was given up.
        while not _is_done(state := await connection.until(partial(_needs_bot, connection, bets_last)), played, rounds):
            await asyncio.sleep(0 if "bet" in state.actions else thinking)
            played += await _answer(connection, state, strategy)


def _needs_bot(connection: Connection, bets_last: bool, state: State) -> bool:
    if "bet" in state.actions and bets_last:
        return all(seat.bot or seat.bet for seat in state.table.seats)
    return bool(state.actions or (connection.settings and state.is_out_of_money(connection.settings.min_bet)))


def _is_done(state: State, played: int, rounds: int | None) -> bool:
    return state.table.phase == "betting" and (played == rounds or not state.actions)


async def _answer(connection: Connection, state: State, given: Strategy | None) -> bool:
    """Answer the question in `state`, and tell whether a bet was placed."""
    if not (state.you and connection.settings):
        return False
    strategy, turn = given or BUILT_IN["basic"], turn_of(state, connection.settings.rules)
    try:
        if "bet" in state.actions:
            least = state.you.min_bet or 0
            amount = least * await asyncio.to_thread(given.bets, turn) if given else max(_USUAL_BET, least)
            await connection.bet(min(amount, state.you.max_bet or 0), state)
            return True
        if "rebuy" in state.actions:
            await connection.play("rebuy", state)
        elif "insurance" in state.actions:
            await connection.insurance(await asyncio.to_thread(strategy.insures, turn), state)
        else:
            await connection.play(await asyncio.to_thread(strategy.move, turn), state)
    except Refusal:  # Too fast, or the question has moved on.
        await asyncio.sleep(_SECONDS_AFTER_A_REFUSAL)
    return False

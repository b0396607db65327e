"""Moves a table's round on: the clocks, the pace, the settlement, and what happens when something breaks."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bj_game.fairness import fair_draw
from bj_game.vocabulary import IN_PLAY
from bj_server.game.event import Event
from bj_server.game.game import BlackjackGame
from bj_server.game.legality import obstacle
from bj_server.limits import Limits
from bj_server.room.cashier import Cashier
from bj_server.room.clock import Clock
from bj_server.room.deal import Deal
from bj_server.room.seat import Seat, Viewer
from bj_server.room.table import Table

log = logging.getLogger("bj_server")

_PACES_TO_READ_A_SETTLEMENT = 5
_SECONDS_AFTER_A_FAULT = 1


class Croupier:
    """After any change at the table, `advance` does all that follows from it."""

    def __init__(self, table: Table, cashier: Cashier, limits: Limits) -> None:
        self.has_stopped = asyncio.Event()
        self._table = table
        self._cashier = cashier
        self._limits = limits
        self._pause = Clock()
        self._settling: asyncio.Task[None] | None = None
        self._is_stopping = False

    def advance(self) -> None:
        """Take the steps that wait for nobody, set the clocks, and publish the state."""
        self._move_on()
        self._table.publish()

    async def advance_and_answer(self, viewer: Viewer, request_id: int | None) -> None:
        """Advance after a request, and answer it. With no pauses, steps that come together share a state."""
        table, was_settling = self._table, self._settling
        self._move_on()
        table.unanswered[viewer] = request_id
        if self._settling and not was_settling:
            await asyncio.shield(self._settling)
        elif table.game.phase == "betting" and not table.settings.pace:
            await asyncio.sleep(0)  # Lets in the other bets that have arrived already.
        table.answer(viewer)

    def _move_on(self) -> None:
        game = self._table.game
        if game.phase == "closed" and not self._is_stopping:
            self._mind_broken_bank()
        if game.phase == "betting":
            self._mind_bets()
        if game.phase in ("insurance", "playing"):
            self._mind_question()
        elif game.phase == "dealer":
            self._mind_dealer()

    def open_round(self) -> None:
        """Open betting, unless the server is stopping."""
        self._pause.stop()
        self._table.clock.stop()
        if self._is_stopping:
            self._table.game.close()
            self.has_stopped.set()
        else:
            self._new_deal()
        self.advance()

    def stop_after_round(self) -> None:
        """Tell the table that the server is stopping, and start no more rounds."""
        self._is_stopping = True
        game = self._table.game
        game.events.append(Event("closing"))
        if game.phase not in IN_PLAY:
            self.open_round()
        else:
            self.advance()

    def void_round(self, reason: str) -> None:
        """Call off the round in play, unless it is being stored already."""
        game = self._table.game
        if game.phase in IN_PLAY and not self._settling:
            game.void(reason)
            self.advance()

    def later(self, step: Callable[[], None]) -> Callable[[], None]:
        """Return `step` made safe for a clock to call."""
        return partial(self.safely, step)

    def safely(self, step: Callable[[], None]) -> None:
        """Take a step that no request is waiting on."""
        try:
            step()
        except Exception:
            self.recover()

    def recover(self) -> None:
        """Log the exception that is being handled, and void the round that it may have spoiled."""
        log.exception("table %s: unexpected fault", self._table.settings.name)
        try:
            if self._table.game.phase not in IN_PLAY:
                self._table.game.events.append(Event("void", reason="internal_error"))
                self.open_round()
            else:
                self.void_round("internal_error")
        except Exception:
            if not self._settling:  # Or else the settlement will meet the fault, once its round is stored.
                self._start_over()

    def _start_over(self) -> None:
        """Send everyone to the lobby and lay a new game. Their chips are safe in the ledger."""
        table = self._table
        log.exception("table %s: starting over", table.settings.name)
        table.clock.stop()
        for seat in list(table.seats.values()):
            table.release(seat, "internal_error")
        table.game = BlackjackGame(table.game.rules, table.game.stakes)
        self._pause.run("fault", _SECONDS_AFTER_A_FAULT, self.later(self.open_round))

    def _new_deal(self) -> None:
        table = self._table
        table.game.close()  # First, since it returns any matched bets to the bank.
        table.game.dealer.cash = self._cashier.bank
        table.game.open_betting()
        if table.game.phase == "betting":
            table.deal = Deal(table.deal.number + 1)
            table.deal.promise(table.game.dealer.deck)
            for seat in table.seats.values():
                seat.ask(None)
        else:
            self._cashier.bank = table.settings.dealer_cash  # For when the table opens again.

    def _mind_broken_bank(self) -> None:
        if self._table.seats:
            self._table.clock.run("bank", self._limits.broken_bank_seconds, self.later(self.open_round))
        else:
            self._new_deal()

    def _mind_bets(self) -> None:
        table = self._table
        if not table.game.pot.total:
            table.clock.stop()
        elif any(map(self._is_awaited, table.seats.values())):
            table.clock.run("bets", table.settings.bet_seconds, self.later(self._close_bets))
        else:
            self._deal()

    def _is_awaited(self, seat: Seat) -> bool:
        is_present = seat.viewer is not None and not seat.is_away and not seat.player.sat_out
        return is_present and not obstacle(self._table.game, seat.player, "bet")

    def _close_bets(self) -> None:
        for seat in filter(self._is_awaited, self._table.seats.values()):
            seat.is_away = True
            self._table.game.events.append(Event("timeout", seat.player.seat))
        self.advance()

    def _deal(self) -> None:
        table = self._table
        table.deal.entropy = [seat.entropy for seat in table.seats.values() if seat.player.first_bet]
        table.game.deal(fair_draw(table.deal.seed, table.deal.entropy))

    def _mind_question(self) -> None:
        table, game = self._table, self._table.game
        dropped = () if table.settings.turn_seconds else tuple(self._timed_seats())
        seconds = self._limits.seat_hold_seconds if dropped else table.settings.turn_seconds
        # All seats share one insurance clock. Any move deals a card or passes the turn, and so starts a new one.
        table.clock.run((game.turn, len(game.dealer.dealt), dropped), seconds, self.later(self._time_out))

    def _timed_seats(self) -> list[Seat]:
        """Return the seats that are being asked. With no turn clock, only those that have dropped."""
        table = self._table
        game = table.game
        asked = [game.turn[0]] if game.turn else [player for player in game.dealt_in if player.asked_insurance]
        seats = [table.seats[player.seat] for player in asked]
        return seats if table.settings.turn_seconds else [seat for seat in seats if not seat.viewer]

    def _time_out(self) -> None:
        game = self._table.game
        for seat in self._timed_seats():
            seat.timed_out = True
            game.events.append(Event("timeout", seat.player.seat))
            if seat.player.asked_insurance:
                game.insure(seat.player, take=False)
            else:
                game.stand_all(seat.player)
        self.advance()

    def _mind_dealer(self) -> None:
        table = self._table
        table.clock.stop()
        if self._settling:
            return
        if table.settings.pace and not table.game.is_void:
            self._pause.run("dealer", table.settings.pace, self.later(self._dealer_step))
            return
        while table.game.dealer_draws():
            pass
        self._start_settling()

    def _dealer_step(self) -> None:
        if self._table.game.dealer_draws():
            self.advance()
        else:
            self._start_settling()

    def _start_settling(self) -> None:
        self._pause.stop()
        self._settling = asyncio.create_task(self._settle())

    async def _settle(self) -> None:
        try:
            await self._store_or_void()
            self._table.game.settle()
            self._table.publish()
            self._settling = None
            self._end_round()
        except Exception:
            self._settling = None
            self._start_over()

    async def _store_or_void(self) -> None:
        try:
            await self._cashier.store_round()
        except Exception:
            log.exception("table %s: unexpected fault", self._table.settings.name)
            self._table.game.void("internal_error")
            await self._cashier.store_round()

    def _end_round(self) -> None:
        table = self._table
        is_full = len(table.seats) == table.settings.seats
        for seat in list(table.seats.values()):
            if reason := seat.end_round(is_full):
                table.vacate(seat, reason)
        if not table.settings.pace or self._is_stopping:
            self.open_round()
            return
        if table.game.events:
            table.publish()
        self._pause.run("read", table.settings.pace * _PACES_TO_READ_A_SETTLEMENT, self.later(self.open_round))

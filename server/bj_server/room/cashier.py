"""A table's dealings with the ledger. Chips are stored first, and only then shown."""

import logging
import time

from pydantic_core import to_json

from bj_server.game.view import record_view
from bj_server.ledger.interface import Bank, Ledger, SettledRound, StorageError
from bj_server.room.seat import Seat
from bj_server.room.table import Table

log = logging.getLogger("bj_server")


class Cashier:
    """Stores a table's rounds and rebuys; at a practice table, nothing. `bank` is the bank between rounds."""

    def __init__(self, table: Table, ledger: Ledger, bank: int | None) -> None:
        self.bank = bank
        self._table = table
        self._ledger = ledger if table.settings.practice_cash is None else None

    async def store_round(self) -> None:
        """Judge the round and store it. If it cannot be stored, it is void."""
        game = self._table.game
        game.judge()
        seats = [self._table.seats[player.seat] for player in game.dealt_in]
        try:
            if self._ledger:
                await self._ledger.settle(self._settled_round(seats))
                for seat in seats:
                    seat.account.cash += seat.player.net
        except StorageError as error:
            log.error("table %s: round void, since the ledger failed: %s", self._table.settings.name, error)
            game.void("storage_failed")
            game.judge()
        if self.bank is not None:
            self.bank -= sum(seat.player.net for seat in seats)

    async def store_rebuy(self, seat: Seat, amount: int) -> None:
        """Store a rebuy, or raise `StorageError`."""
        if self._ledger:
            seat.account.is_rebuying = True
            try:
                await self._ledger.rebuy(seat.account.id, amount)
                seat.account.cash += amount
            finally:
                seat.account.is_rebuying = False

    def _settled_round(self, seats: list[Seat]) -> SettledRound:
        settings, deal, game = self._table.settings, self._table.deal, self._table.game
        record = {
            "table": settings.name,
            "round": deal.number,
            "round_id": deal.round_id,
            "time": int(time.time()),
            "decks": settings.rules.decks,
            "commit": deal.commit,
            "counts": deal.counts,
            **record_view(game),
            "proof": deal.proof(game),
        }
        nets = {seat.account.id: seat.player.net for seat in seats}
        bank = Bank(settings.name, settings.dealer_cash, self.bank)
        return SettledRound(deal.round_id, bank, nets, to_json(record).decode())

"""All the tables: the host's, in the order given, then the players', by name."""

import asyncio
import bisect
import logging
from collections import Counter
from contextlib import suppress
from functools import partial

from bj_game.errors import Refusal
from bj_game.text import quote, unknown
from bj_protocol.replies import Listing
from bj_protocol.requests import MAX_LISTED
from bj_protocol.settings import TableSpec
from bj_server.config import Config
from bj_server.ledger.interface import Ledger
from bj_server.room.room import Room

log = logging.getLogger("bj_server")

_MOST_NAMES_SUGGESTED = 12


class Lobby:
    """Opens, finds, lists and closes tables. Their names are read in any case."""

    def __init__(self, ledger: Ledger, config: Config) -> None:
        self._ledger = ledger
        self._config = config
        self._rooms: dict[str, Room] = {}
        self._order: list[str] = []
        self._host_places: dict[str, int] = {}
        self._made_by: Counter[str] = Counter()
        self._is_closing = False

    async def open_host_tables(self) -> None:
        """Open the config's tables, each with the bank that it was left with."""
        for spec in self._config.tables:
            bank, key = spec.dealer_cash, spec.name.lower()
            if bank is not None and spec.practice_cash is None:
                bank = await self._ledger.bank_cash(spec.name, bank)
            self._rooms[key] = Room(spec.resolve(), spec.password, bank, self._ledger, self._config)
            self._host_places[key] = len(self._order)
            self._order.append(key)

    def find(self, name: str) -> Room:
        """Return the table with this name."""
        if room := self._rooms.get(name.lower()):
            return room
        if 0 < len(self._rooms) <= _MOST_NAMES_SUGGESTED:
            raise Refusal("no_such_table", unknown("table", name, (r.settings.name for r in self._rooms.values())))
        raise Refusal("no_such_table", f"There is no table named {quote(name)}.")

    def page(self, after: str | None) -> tuple[list[Listing], bool]:
        """Return the tables that come after the named one, which may be gone, and whether there are more."""
        if after is None:
            start = 0
        elif after.lower() in self._host_places:
            start = self._host_places[after.lower()] + 1
        else:
            start = bisect.bisect(self._order, after.lower(), lo=len(self._host_places))
        keys = self._order[start : start + MAX_LISTED]
        return [self._rooms[key].listing() for key in keys], start + MAX_LISTED < len(self._order)

    def create(self, spec: TableSpec, maker: str) -> Room:
        """Open a player's table, which goes away once it has stood empty for a while."""
        key, settings = spec.name.lower(), spec.resolve(maker)
        if spec.practice_cash is None and not self._config.account_tables:
            raise Refusal("not_practice", "A table that you make must be a practice table: set practice_cash.")
        if key in self._rooms:
            raise Refusal("table_exists", f"There is a table named {spec.name} already.")
        self._check_room_for_another(maker)
        room = self._rooms[key] = Room(settings, spec.password, spec.dealer_cash, self._ledger, self._config)
        bisect.insort(self._order, key, lo=len(self._host_places))
        self._made_by[maker] += 1
        room.on_deserted = partial(self._remove, key, maker)
        room.mind_company()
        log.info("%s opened table %s", maker, spec.name)
        return room

    async def close(self) -> None:
        """Tell the tables, give the rounds in play some time, and void the rest."""
        self._is_closing = True
        croupiers = [room.croupier for room in self._rooms.values()]
        for croupier in croupiers:
            croupier.safely(croupier.stop_after_round)
        with suppress(TimeoutError):
            async with asyncio.timeout(self._config.limits.shutdown_seconds):
                for croupier in croupiers:
                    await croupier.has_stopped.wait()
        for croupier in croupiers:
            croupier.safely(partial(croupier.void_round, "shutdown"))
        for croupier in croupiers:
            await croupier.has_stopped.wait()

    def _check_room_for_another(self, maker: str) -> None:
        limits = self._config.limits
        if not limits.tables_per_player:
            raise Refusal("limit_reached", "On this server only the host opens tables.")
        if self._made_by[maker] >= limits.tables_per_player:
            raise Refusal("limit_reached", f"You have {limits.tables_per_player} tables, which is the most.")
        if self._is_closing or len(self._rooms) >= limits.tables:
            raise Refusal("limit_reached", "This server can open no more tables now.")

    def _remove(self, key: str, maker: str) -> None:
        del self._rooms[key]
        del self._order[bisect.bisect_left(self._order, key, lo=len(self._host_places))]
        self._made_by[maker] -= 1
        if not self._made_by[maker]:
            del self._made_by[maker]

"""All the tables: the host's, in the order given, then the players', by name."""

import bisect
import logging
from collections import Counter
from functools import partial

from bj_game.errors import Refusal
from bj_game.text import quote, unknown
from bj_protocol.replies import Listing
from bj_protocol.requests import MAX_LISTED
from bj_protocol.settings import Settings, TableSpec
from bj_server.accounts import Account
from bj_server.services import Services
from bj_server.table.table import Table
from bj_server.wallets import AccountWallet, Wallet

log = logging.getLogger("bj_server")

_MOST_NAMES_SUGGESTED = 12
_SHORTEST_WAIT = 0.01


class Lobby:
    """Opens, finds, lists and closes tables. Their names are read in any case."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._config = services.config
        self._tables: dict[str, Table] = {}
        self._order: list[str] = []
        self._host_places: dict[str, int] = {}
        self._made_by: Counter[str] = Counter()
        self._made_from: Counter[str] = Counter()
        self._is_closing = False

    async def open_host_tables(self) -> None:
        """Open the config's tables, each with the bank that it was left with."""
        for spec in self._config.tables:
            bank, key = spec.dealer_cash, spec.name.lower()
            if bank is not None and spec.practice_cash is None:
                bank = await self._services.ledger.bank_cash(spec.name, bank)
            self._tables[key] = self._open(spec.resolve(), spec.password, bank)
            self._host_places[key] = len(self._order)
            self._order.append(key)

    def find(self, name: str) -> Table:
        """Return the table with this name."""
        if table := self._tables.get(name.lower()):
            return table
        if 0 < len(self._tables) <= _MOST_NAMES_SUGGESTED:
            raise Refusal("no_such_table", unknown("table", name, (r.settings.name for r in self._tables.values())))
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
        return [self._tables[key].listing() for key in keys], start + MAX_LISTED < len(self._order)

    def create(self, spec: TableSpec, maker: str, address: str) -> Table:
        """Open a player's table, which goes away once it has stood empty for a while."""
        key, settings = spec.name.lower(), spec.resolve(maker)
        if spec.practice_cash is None and not self._config.account_tables:
            raise Refusal("not_practice", "A table that you make must be a practice table: set practice_cash.")
        if key in self._tables:
            raise Refusal("table_exists", f"There is a table named {spec.name} already.")
        self._check_space_for_another(maker, address)
        table = self._tables[key] = self._open(settings, spec.password, spec.dealer_cash)
        bisect.insort(self._order, key, lo=len(self._host_places))
        self._made_by[maker] += 1
        self._made_from[address] += 1
        self._remove_once_deserted(key, maker, address)
        log.info("%s opened table %s", maker, spec.name)
        return table

    def unseat(self, account: Account) -> None:
        """Give up an account's seat, wherever it is."""
        if account.seated_at:
            self.find(account.seated_at).unseat(account)

    async def close(self) -> None:
        """Tell the tables, give the rounds in play some time, and cut the rest short."""
        self._is_closing = True
        tables, clock = list(self._tables.values()), self._services.clock
        deadline = clock.now() + self._config.limits.shutdown_seconds
        timers = [clock.call_at(deadline, table.cut_round_short) for table in tables]
        for table in tables:
            table.close()
        for table, timer in zip(tables, timers, strict=True):
            await table.round_end()
            timer.cancel()

    def _open(self, settings: Settings, password: str | None, bank: int | None) -> Table:
        practice = settings.practice_cash
        wallet = Wallet(practice) if practice else AccountWallet(self._config.cash, self._services.ledger)
        return Table(settings, password, wallet, bank, self._services)

    def _check_space_for_another(self, maker: str, address: str) -> None:
        limits = self._config.limits
        if not limits.tables_per_player:
            raise Refusal("limit_reached", "On this server only the host opens tables.")
        if self._made_by[maker] >= limits.tables_per_player:
            raise Refusal("limit_reached", f"You have {limits.tables_per_player} tables, which is the most.")
        if self._made_from[address] >= limits.tables_per_address:
            raise Refusal("limit_reached", "Players at your address have as many tables as one address may.")
        if self._is_closing or len(self._tables) >= limits.tables:
            raise Refusal("limit_reached", "This server can open no more tables now.")

    def _remove_once_deserted(self, key: str, maker: str, address: str) -> None:
        clock = self._services.clock
        if seconds := self._tables[key].seconds_until_deserted():
            clock.call_at(
                clock.now() + max(seconds, _SHORTEST_WAIT), partial(self._remove_once_deserted, key, maker, address)
            )
            return
        del self._tables[key]
        del self._order[bisect.bisect_left(self._order, key, lo=len(self._host_places))]
        for counter, owner in ((self._made_by, maker), (self._made_from, address)):
            counter[owner] -= 1
            if not counter[owner]:
                del counter[owner]

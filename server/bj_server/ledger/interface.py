"""What the server needs from a store of chips. Another database would implement `Ledger`."""

from dataclasses import dataclass
from typing import Protocol

from bj_protocol.replies import Standing


class StorageError(Exception):
    """A read or write failed, and nothing was stored."""


@dataclass(frozen=True, slots=True)
class StoredAccount:
    """A player's account as it stands on disk."""

    id: int
    name: str
    token_hash: str
    cash: int
    banned: bool
    is_host: bool = False


@dataclass(frozen=True, slots=True)
class Bank:
    """A table's bank before a round. `opening` is its `dealer_cash`; both amounts are None if it has no limit."""

    table: str
    opening: int | None
    cash: int | None


@dataclass(frozen=True, slots=True)
class SettledRound:
    """Each account's net from a round, against the table's bank, and the round's record as JSON."""

    round_id: str
    bank: Bank
    nets: dict[int, int]
    record: str


@dataclass(frozen=True, slots=True)
class StoredTournament:
    """A tournament's own record, and those of some or all of its heats by stage and number, as JSON."""

    id: str
    name: str
    is_finished: bool
    record: str
    heats: dict[tuple[int, int], str]


class Ledger(Protocol):
    """Writes happen in the order asked, and are on disk when they return. A failure is a `StorageError`."""

    server_id: str

    @property
    def is_writable(self) -> bool:
        """Whether the last write was stored."""

    @property
    def is_busy(self) -> bool:
        """Whether a read or a write is waiting."""

    async def try_write(self) -> None:
        """Make a write that changes nothing, to see whether writes work again."""

    async def find_account(self, name: str) -> StoredAccount | None:
        """Return the account with this name, or with one that counts as the same."""

    async def open_account(self, name: str, token_hash: str, cash: int, most: int) -> StoredAccount | None:
        """Return a new account, or the one that has the name by now; None if there are `most` already."""

    async def rebuy(self, account_id: int, amount: int) -> None:
        """Give an account more chips."""

    async def settle(self, settled: SettledRound) -> None:
        """Store a whole round."""

    async def bank_cash(self, table: str, opening: int) -> int:
        """Return what a table's bank was left with, or `opening` if it is new or was set to another amount."""

    async def history(self, account_id: int, limit: int) -> list[str]:
        """Return the records of an account's latest rounds, newest first."""

    async def leaderboard(self, limit: int) -> list[Standing]:
        """Return the standings of those who have won most."""

    async def set_banned(self, account_id: int, banned: bool) -> None:
        """Shut a player out, or let them back in."""

    async def set_token_hash(self, account_id: int, token_hash: str) -> None:
        """Replace a player's token."""

    async def is_locked(self) -> bool:
        """Tell whether new names are kept out."""

    async def set_locked(self, locked: bool) -> None:
        """Keep new names out, or let them in."""

    async def new_season(self, cash: int) -> None:
        """Bring every account to `cash`, and empty the leaderboard."""

    async def store_tournament(self, tournament: StoredTournament) -> None:
        """Store a tournament's record and the heats that it comes with. Its other heats stay as they are."""

    async def latest_tournament(self, name: str) -> StoredTournament | None:
        """Return the last tournament that was started under a name."""

    async def unfinished_tournaments(self) -> list[StoredTournament]:
        """Return the tournaments that were running when the server last stopped."""

    async def changed_elsewhere(self) -> bool:
        """Tell whether a host's command has written since the last call."""

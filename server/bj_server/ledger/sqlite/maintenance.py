"""What a host does to the ledger from another process, while the server runs or not."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection, Error
from tempfile import TemporaryDirectory
from typing import Literal

from bj_game.text import quote
from bj_protocol.command_line import Failure
from bj_server.ledger.sqlite import queries, schema
from bj_server.ledger.sqlite.file import IN_MEMORY, connect, explained, inspect, refuse_damage, sole_use

_FAULTS = (
    "SELECT 'transaction ' || transaction_id || ' does not sum to zero' FROM entries"
    " GROUP BY transaction_id HAVING sum(amount) != 0",
    "SELECT 'the balance of ' || name || ' differs from its entries' FROM accounts"
    " WHERE cash != (SELECT coalesce(sum(amount), 0) FROM entries WHERE account_id = id)",
    "SELECT 'the balances do not sum to zero' WHERE (SELECT sum(cash) FROM accounts) != 0",
)


@dataclass(frozen=True)
class Audit:
    """What a check of the books found. `faults` has the first of each kind."""

    faults: list[str]
    players: int
    player_cash: int
    rounds: int


@contextmanager
def existing_ledger(path: str) -> Iterator[Connection]:
    """Open a ledger that must be there already. An older one is migrated, unless a server has it open."""
    with explained(path):
        version = inspect(Path(path)) if path != IN_MEMORY and Path(path).is_file() else 0
        if not version:
            raise Failure(f"There is no ledger at {path}. Give the --db or --config that the server runs with.")
        with closing(connect(path)) as db:
            if version < len(schema.MIGRATIONS):
                with sole_use(
                    Path(path), f"An older bj-server has {path} open. Stop it first, or use its own commands."
                ):
                    schema.migrate(db, version)
            yield db


def audit(db: Connection) -> Audit:
    """Check, in one snapshot, that the file is whole and that every transaction and every balance adds up."""
    with db:
        db.execute("BEGIN")
        refuse_damage(db, "integrity_check")
        faults = [fault for query in _FAULTS for (fault,) in db.execute(f"{query} LIMIT 1")]
        players, cash = db.execute("SELECT count(*), sum(cash) FROM accounts WHERE kind = 'player'").fetchone()
        (rounds,) = db.execute("SELECT count(round_id) FROM transactions").fetchone()
    return Audit(faults, players, cash or 0, rounds)


def set_on_player(db: Connection, name: str, column: Literal["banned", "host", "token_hash"], value: object) -> None:
    """Ban or promote a player, undo that, or replace their token. Their chips stay."""
    queries.set_on_account(db, _account_id(db, name), column, value)


def back_up(db: Connection, target: Path) -> None:
    """Write a consistent copy of the ledger to a new file, which appears only once it is whole."""
    if os.path.lexists(target):
        raise Failure(f"{target} exists already. Name a new file for the backup.")
    try:
        with TemporaryDirectory(prefix=".unfinished-backup-", dir=target.absolute().parent) as folder:
            draft = Path(folder, "ledger.db")
            draft.touch(mode=0o600)
            db.execute("VACUUM INTO ?", [str(draft)])
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.rename(target)
    except (OSError, Error) as error:
        cause = error.strerror if isinstance(error, OSError) else f"{error}; is there room"
        raise Failure(f"Cannot write the backup to {target} ({cause}). The ledger is unharmed.") from None


def _account_id(db: Connection, name: str) -> int:
    account = queries.find_account(db, name)
    if account is None:
        raise Failure(f"The ledger has no player named {quote(name)}. Check the spelling, and --db.")
    return account.id

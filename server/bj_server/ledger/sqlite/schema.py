"""The ledger's file: its schema, its migrations, and the checks before it is touched."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bj_protocol.command_line import Failure

IN_MEMORY = ":memory:"
APPLICATION_ID = int.from_bytes(b"BJTB")

# Step n takes a file from version n to n + 1. A released step never changes: add another.
MIGRATIONS = [
    """
    CREATE TABLE server (id TEXT NOT NULL);
    INSERT INTO server VALUES (lower(hex(randomblob(16))));

    -- Whoever holds chips. The house is where all chips come from, so its cash is below zero.
    CREATE TABLE accounts (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL CHECK (kind IN ('house', 'bank', 'player')),
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        cash INTEGER NOT NULL DEFAULT 0 CHECK (cash >= 0 OR kind != 'player'),
        net INTEGER NOT NULL DEFAULT 0,
        rebuys INTEGER NOT NULL DEFAULT 0,
        rounds INTEGER NOT NULL DEFAULT 0,
        token_hash TEXT,
        banned INTEGER NOT NULL DEFAULT 0,
        opening INTEGER,
        UNIQUE (kind, key)
    );
    CREATE INDEX standings ON accounts (net DESC) WHERE kind = 'player' AND rounds > 0 AND NOT banned;
    INSERT INTO accounts (id, kind, key, name) VALUES (0, 'house', '', 'house');

    CREATE TABLE transactions (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL CHECK (kind IN ('opening', 'rebuy', 'round')),
        round_id TEXT UNIQUE,
        record TEXT
    );
    CREATE TABLE entries (
        account_id INTEGER NOT NULL REFERENCES accounts,
        transaction_id INTEGER NOT NULL REFERENCES transactions,
        amount INTEGER NOT NULL,
        PRIMARY KEY (account_id, transaction_id)
    ) WITHOUT ROWID;

    -- Balances change here and nowhere else.
    CREATE TRIGGER post AFTER INSERT ON entries BEGIN
        UPDATE accounts SET (cash, net, rebuys, rounds) = (
            SELECT
                cash + NEW.amount,
                net + NEW.amount * (t.kind = 'round'),
                rebuys + NEW.amount * (t.kind = 'rebuy'),
                rounds + (t.kind = 'round')
            FROM transactions AS t WHERE t.id = NEW.transaction_id
        ) WHERE id = NEW.account_id;
    END;
    """,
]


def open_database(path: str) -> sqlite3.Connection:
    """Open a ledger, making or migrating it as needed. A file that is not fit is refused, untouched."""
    try:
        version = 0 if path == IN_MEMORY else _inspect(Path(path))
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops short of the disk.
        db.execute("PRAGMA cache_size = -512")  # KiB. The system caches the file too.
        for reached, step in enumerate(MIGRATIONS[version:], version + 1):
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {reached}"
            db.executescript(f"BEGIN IMMEDIATE; {step}; {stamp}; COMMIT")
        db.execute("SELECT server.id FROM server, accounts, transactions, entries LIMIT 0")
    except sqlite3.Error as error:
        raise _unfit(path, f"cannot be used as a ledger ({error})") from None
    return db


def _inspect(path: Path) -> int:
    """Return the file's version, reading only."""
    if not path.exists():
        path.touch(mode=0o600)
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
        application_id, version, objects = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite reads a file of one byte as an empty database.
        if path.stat().st_size == 1 or (application_id != APPLICATION_ID and any((application_id, version, objects))):
            raise _unfit(path, "is not a bj-table ledger")
        if version > len(MIGRATIONS):
            raise Failure(f"{path} was written by a newer bj-table (ledger version {version}). Upgrade to open it.")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _unfit(path, "is damaged")
    return int(version)


def _unfit(path: str | Path, fault: str) -> Failure:
    return Failure(f"{path} {fault}. It is left as it was: restore a backup, or name another file with --db.")

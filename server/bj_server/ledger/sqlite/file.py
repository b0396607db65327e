"""Opening the ledger's file: the checks before it is touched, its lock, and the true cause when that fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from bj_protocol.command_line import Failure
from bj_server.ledger.sqlite import queries, schema

IN_MEMORY = ":memory:"

_BYTES_CHECKED_AT_EACH_OPENING = 32 * 2**20  # A larger file is read whole only by `check`, or to be migrated.
_RESTORE = "It is left as it was: restore a backup, or name another file with --db."
_PERMISSIONS = (
    "This user must be able to read and write it, its folder, and any -wal and -shm files: check their owner."
)
_ADVICE = {
    sqlite3.SQLITE_CORRUPT: _RESTORE,
    sqlite3.SQLITE_NOTADB: _RESTORE,
    sqlite3.SQLITE_CANTOPEN: _PERMISSIONS,
    sqlite3.SQLITE_READONLY: _PERMISSIONS,
    sqlite3.SQLITE_PERM: _PERMISSIONS,
    sqlite3.SQLITE_FULL: "The disk is full. Make room on it, and keep the file.",
    sqlite3.SQLITE_IOERR: "The disk may be full, or failing. Make room on it, and keep the file.",
    sqlite3.SQLITE_BUSY: "Another program has it locked. Close that, and try again.",
}


def open_database(path: str) -> sqlite3.Connection:
    """Open a ledger for a server, making or migrating it as needed. A file that is not fit is refused, untouched."""
    with explained(path):
        if path != IN_MEMORY and not Path(path).exists():
            Path(path).touch(mode=0o600)
        version = 0 if path == IN_MEMORY else inspect(Path(path))
        db = connect(path)
        db.execute("PRAGMA journal_mode = WAL")
        schema.migrate(db, version)
        with db:
            db.execute("BEGIN IMMEDIATE")
            queries.try_write(db)
    return db


def connect(path: str | Path, mode: str = "rw") -> sqlite3.Connection:
    """Connect to a file that exists. Its name is taken as it is, even if it looks like a URI."""
    name = IN_MEMORY if path == IN_MEMORY else f"{Path(path).resolve().as_uri()}?mode={mode}"
    db = sqlite3.connect(name, uri=True, isolation_level=None, check_same_thread=False)
    if mode == "rw":
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops short of the disk.
        db.execute("PRAGMA cache_size = -512")  # KiB. The system caches the file too.
    return db


def inspect(path: Path) -> int:
    """Return the file's version, which is 0 if it is empty, or refuse a file that is not fit."""
    # A kill in the switch to WAL leaves a journal, which only a connection that may write can roll back.
    with closing(connect(path, "rw" if Path(f"{path.resolve()}-journal").exists() else "ro")) as db:
        application_id, version, objects = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite reads a file of one byte as an empty database.
        is_foreign = application_id != schema.APPLICATION_ID and any((application_id, version, objects))
        if is_foreign or path.stat().st_size == 1:
            raise Failure(f"{path} is not a bj-table ledger. It is left as it was: name another file with --db.")
        if version > len(schema.MIGRATIONS):
            raise Failure(f"{path} was written by a newer bj-table (ledger version {version}). Upgrade to open it.")
        if version < len(schema.MIGRATIONS) or path.stat().st_size <= _BYTES_CHECKED_AT_EACH_OPENING:
            refuse_damage(db, "quick_check")
    return int(version)


def refuse_damage(db: sqlite3.Connection, check: Literal["quick_check", "integrity_check"]) -> None:
    """Read every page of the file. The longer check also holds each index against its table."""
    if db.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",):
        raise Failure(f"{db.execute('PRAGMA database_list').fetchone()[2]} is damaged. {_RESTORE}")


@contextmanager
def explained(path: str | Path) -> Iterator[None]:
    """Turn a fault in the block into a `Failure` that names the file and the cause. Only damage calls for a backup."""
    try:
        yield
    except sqlite3.Error as error:
        advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
        raise Failure(f"Cannot use the ledger at {path}: {error}. {advice}".strip()) from None
    except OSError as error:
        raise Failure(f"Cannot use the ledger at {path}: {error.strerror}.") from None


@contextmanager
def sole_use(path: Path, if_taken: str) -> Iterator[None]:
    """Hold a lock beside the ledger, or fail with `if_taken`. SQLite's own locks stay free for the host's commands."""
    import filelock  # Solo play has no file, and starts sooner without this.

    lock = filelock.FileLock(f"{path.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise Failure(if_taken) from None
    except OSError as error:
        raise Failure(f"Cannot use {lock.lock_file}, the ledger's lock: {error.strerror}. Check its owner.") from None
    try:
        yield
    finally:
        lock.release()

"""The ledger's SQL. It is double entry: every transaction sums to zero."""

from sqlite3 import Connection
from typing import Any, Literal

from bj_protocol.names import name_key
from bj_protocol.replies import Standing
from bj_server.ledger.interface import Bank, SettledRound, StoredAccount, StoredTournament

HOUSE = 0


def find_account(db: Connection, name: str) -> StoredAccount | None:
    """Return a player's account."""
    row = db.execute(
        "SELECT id, name, token_hash, cash, banned, host FROM accounts WHERE kind = 'player' AND key = ?",
        [name_key(name)],
    ).fetchone()
    return StoredAccount(*row) if row else None


def open_account(db: Connection, name: str, token_hash: str, cash: int, most: int) -> StoredAccount | None:
    """Open an account with chips from the house, unless the name is taken or there are `most` already."""
    if taken := find_account(db, name):
        return taken
    if _has_players(db, most):
        return None
    account_id = _insert(
        db,
        "INSERT INTO accounts (kind, key, name, token_hash) VALUES ('player', ?, ?, ?)",
        [name_key(name), name, token_hash],
    )
    _post(db, "opening", {account_id: cash, HOUSE: -cash})
    return StoredAccount(account_id, name, token_hash, cash, banned=False)


def rebuy(db: Connection, account_id: int, amount: int) -> None:
    """Give a player more chips from the house."""
    _post(db, "rebuy", {account_id: amount, HOUSE: -amount})


def settle(db: Connection, settled: SettledRound) -> None:
    """Store a round: the bank loses what the players win."""
    amounts = {**settled.nets, _bank_account(db, settled.bank): -sum(settled.nets.values())}
    _post(db, "round", amounts, settled.round_id, settled.record)


def try_write(db: Connection) -> None:
    """Write where a round would, and take it out again."""
    _post(db, "opening", {HOUSE: 0})
    (transaction_id,) = db.execute("SELECT max(id) FROM transactions").fetchone()
    db.execute("DELETE FROM entries WHERE account_id = ? AND transaction_id = ?", [HOUSE, transaction_id])
    db.execute("DELETE FROM transactions WHERE id = ?", [transaction_id])


def bank_cash(db: Connection, table: str, opening: int) -> int:
    """Return what a bank that opened with `opening` has now."""
    row = db.execute(
        "SELECT cash FROM accounts WHERE kind = 'bank' AND key = ? AND opening = ?", [table.lower(), opening]
    ).fetchone()
    return int(row[0]) if row else opening


def history(db: Connection, account_id: int, limit: int) -> list[str]:
    """Return the records of a player's latest rounds."""
    rows = db.execute(
        "SELECT record FROM entries JOIN transactions ON id = transaction_id"
        " WHERE account_id = ? AND kind = 'round' ORDER BY transaction_id DESC LIMIT ?",
        [account_id, limit],
    )
    return [record for (record,) in rows]


def leaderboard(db: Connection, limit: int) -> list[Standing]:
    """Return the players with the best net winnings. Chips from a rebuy are not winnings."""
    rows = db.execute(
        "SELECT name, net, cash, rebuys, rounds FROM accounts INDEXED BY standings"
        " WHERE kind = 'player' AND rounds > 0 AND NOT banned ORDER BY net DESC LIMIT ?",
        [limit],
    )
    return [Standing(*row) for row in rows]


def set_on_account(
    db: Connection, account_id: int, column: Literal["banned", "host", "token_hash"], value: object
) -> None:
    """Change something about an account other than its chips."""
    db.execute(f"UPDATE accounts SET {column} = ? WHERE id = ?", [value, account_id])


def new_season(db: Connection, cash: int) -> None:
    """Bring every player to `cash` in one transaction with the house, and forget what they have won."""
    change = "FROM accounts WHERE kind = 'player' AND cash != :cash"
    values = {"id": _insert(db, "INSERT INTO transactions (kind) VALUES ('opening')", []), "cash": cash, "house": HOUSE}
    db.execute(f"INSERT INTO entries SELECT :house, :id, coalesce(sum(cash - :cash), 0) {change}", values)
    db.execute(f"INSERT INTO entries SELECT id, :id, :cash - cash {change}", values)
    db.execute("UPDATE accounts SET net = 0, rebuys = 0, rounds = 0 WHERE kind = 'player'")


def store_tournament(db: Connection, tournament: StoredTournament) -> None:
    """Store a tournament and some of its heats."""
    db.execute(
        "INSERT INTO tournaments VALUES (?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET finished = max(finished, excluded.finished)",
        [tournament.id, tournament.name.lower(), tournament.is_finished, tournament.record],
    )
    heats = [(tournament.id, *place, record) for place, record in tournament.heats.items()]
    db.executemany("INSERT OR REPLACE INTO heats VALUES (?, ?, ?, ?)", heats)


def latest_tournament(db: Connection, name: str) -> StoredTournament | None:
    """Return the last tournament that was started under a name."""
    return next(iter(_tournaments(db, "key = ? ORDER BY rowid DESC LIMIT 1", [name.lower()])), None)


def unfinished_tournaments(db: Connection) -> list[StoredTournament]:
    """Return the tournaments that are still running."""
    return _tournaments(db, "NOT finished", [])


def _tournaments(db: Connection, which: str, values: list[str]) -> list[StoredTournament]:
    found = []
    for id_, key, finished, record in db.execute(f"SELECT * FROM tournaments WHERE {which}", values).fetchall():
        heats = db.execute("SELECT stage, number, record FROM heats WHERE tournament_id = ? ORDER BY 1, 2", [id_])
        found.append(StoredTournament(id_, key, bool(finished), record, {(row[0], row[1]): row[2] for row in heats}))
    return found


def data_version(db: Connection) -> int:
    """Return a number that changes when another connection commits."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def _has_players(db: Connection, count: int) -> bool:
    # Counting takes a scan, and the highest id nearly always shows that there is no need.
    if db.execute("SELECT max(id) FROM accounts").fetchone()[0] < count:
        return False
    return bool(db.execute("SELECT count(*) FROM accounts WHERE kind = 'player'").fetchone()[0] >= count)


def _bank_account(db: Connection, bank: Bank) -> int:
    """Return the bank's account, which the house first brings up to date if the table took a fresh bank."""
    key = bank.table.lower()
    row = db.execute("SELECT id, opening, cash FROM accounts WHERE kind = 'bank' AND key = ?", [key]).fetchone()
    if row is None:
        row = (
            _insert(db, "INSERT INTO accounts (kind, key, name) VALUES ('bank', ?, ?)", [key, bank.table]),
            None,
            0,
        )
    account_id, opening, cash = row
    if opening != bank.opening:
        db.execute("UPDATE accounts SET opening = ? WHERE id = ?", [bank.opening, account_id])
    if bank.cash is not None and bank.cash != cash:
        _post(db, "opening", {account_id: bank.cash - cash, HOUSE: cash - bank.cash})
    return int(account_id)


def _post(
    db: Connection, kind: str, amounts: dict[int, int], round_id: str | None = None, record: str | None = None
) -> None:
    transaction_id = _insert(
        db, "INSERT INTO transactions (kind, round_id, record) VALUES (?, ?, ?)", [kind, round_id, record]
    )
    # One statement for all rows, since each statement makes this thread queue for the interpreter again.
    values = [value for account_id, amount in amounts.items() for value in (account_id, transaction_id, amount)]
    db.execute(f"INSERT INTO entries VALUES {', '.join(['(?, ?, ?)'] * len(amounts))}", values)


def _insert(db: Connection, statement: str, values: list[Any]) -> int:
    return db.execute(statement, values).lastrowid or 0

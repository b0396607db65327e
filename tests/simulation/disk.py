"""The real SQLite ledger, on a disk that is slow, sometimes full, and may lose its server at any moment."""

import sqlite3

from bj_server.ledger.sqlite.writer import Writer

LONGEST_STEP = 1.0


class Disk(Writer):
    """One server's use of `db`. A group waits, is committed, and waits again before the server hears of it."""

    def __init__(self, db, rng, on_commit):
        super().__init__(db)
        self.is_full = self.is_dead = False
        self._rng, self._on_commit, self._waiting = rng, on_commit, []

    def _enqueue(self, job):
        self._waiting.append(job)
        if self.jobs_waiting == 1:
            self._later(self._take_group)

    def _take_group(self):
        jobs, self._waiting = self._waiting, []
        if self.is_dead:
            for job in jobs:
                job.error = sqlite3.OperationalError("the server has been killed")
        else:
            self._db.execute(f"PRAGMA query_only = {int(self.is_full)}")
            self._run(jobs)
            self._db.execute("PRAGMA query_only = 0")
            self._on_commit()
        self._later(self._finish_group, jobs)

    def _finish_group(self, jobs):
        self._report(jobs)
        if self._waiting:
            self._later(self._take_group)

    def _later(self, step, *arguments):
        most = LONGEST_STEP if self._rng.random() < 0.05 else 0.02
        self._loop.call_later(self._rng.random() * most, step, *arguments)

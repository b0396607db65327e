"""The one thread that uses the database, so that the event loop never waits for the disk."""

import asyncio
import sqlite3
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from bj_server.ledger.interface import StorageError

T = TypeVar("T")

_LARGEST_GROUP = 500
_GATHERING_SECONDS = 0.02


@dataclass(slots=True)
class Job:
    """A piece of work on the database, and what came of it."""

    work: Callable[[sqlite3.Connection], Any]
    writes: bool
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Writer(ABC):
    """Runs jobs in groups: the writes that queued up during one commit share the next.

    The queue is bounded by its callers: each connection and each table waits for one job at a time.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self.has_failed = False
        self.jobs_waiting = 0
        self._db = db
        self._loop = asyncio.get_running_loop()

    def submit(self, work: Callable[[sqlite3.Connection], T], *, writes: bool = False) -> asyncio.Future[T]:
        """Queue a job. If it writes, its future is done once it is on disk."""
        future: asyncio.Future[T] = self._loop.create_future()
        self.jobs_waiting += 1
        self._enqueue(Job(work, writes, future))
        return future

    @abstractmethod
    def _enqueue(self, job: Job) -> None:
        """See that the job is in a group that gets `_run`, and then, on the event loop, `_report`."""

    def _run(self, jobs: list[Job]) -> None:
        if writes := [job for job in jobs if job.writes]:
            self._commit(writes)
            self.has_failed = all(job.error for job in writes)
        for job in jobs:
            if not job.writes:
                self._read(job)

    def _commit(self, jobs: list[Job]) -> None:
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                for job in jobs:
                    job.result = job.work(self._db)
        except Exception as error:
            # A full disk fails them all. Any other fault is one job's, and must not void the others' rounds.
            for job in jobs:
                if len(jobs) == 1 or isinstance(error, sqlite3.OperationalError):
                    job.error = error
                else:
                    self._commit([job])

    def _read(self, job: Job) -> None:
        try:
            job.result = job.work(self._db)
        except Exception as error:
            job.error = error

    def _report(self, jobs: list[Job]) -> None:
        self.jobs_waiting -= len(jobs)
        for job in jobs:
            if job.future.cancelled():
                pass
            elif job.error:
                job.future.set_exception(StorageError(str(job.error)))
            else:
                job.future.set_result(job.result)


class ThreadWriter(Writer):
    """Runs the groups on a thread of its own."""

    def __init__(self, db: sqlite3.Connection) -> None:
        super().__init__(db)
        self._queue: SimpleQueue[Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="ledger", daemon=True)
        self._thread.start()

    async def close(self) -> None:
        """Finish the queued jobs and close the database."""
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def _enqueue(self, job: Job) -> None:
        self._queue.put(job)

    def _work(self) -> None:
        is_open, is_busy = True, False
        while is_open:
            taken = [self._queue.get()]
            if is_busy:  # More is surely on its way, and one large commit costs less than several small ones.
                time.sleep(_GATHERING_SECONDS)
            taken += [self._queue.get() for _ in range(min(self._queue.qsize(), _LARGEST_GROUP))]
            jobs = [job for job in taken if job]
            is_open, is_busy = len(jobs) == len(taken), sum(job.writes for job in jobs) > 2
            self._run(jobs)
            self._loop.call_soon_threadsafe(self._report, jobs)
        self._db.close()

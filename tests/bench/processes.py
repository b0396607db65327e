"""The processes that are measured. Each listens on loopback, and is stopped when its block ends."""

import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass
class Measured:
    url: str
    process: psutil.Process
    db: Path | None = None

    def cpu(self):
        """CPU-seconds used so far, by all threads."""
        return sum(self.process.cpu_times()[:2])

    def memory(self):
        return self.process.memory_info().rss


@contextmanager
def running(*arguments):
    process = subprocess.Popen(
        [sys.executable, "-m", *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    try:
        yield Measured(re.search(r"ws://\S+", process.stdout.readline())[0], psutil.Process(process.pid))
    finally:
        process.terminate()
        process.communicate()


def relay():
    return running("tests.bench.relay")


@contextmanager
def scratch():
    """A folder on the project's own disk, since the system's temporary one may be in memory."""
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        yield Path(folder)


@contextmanager
def server(tables, db=None, limits="", flags=("--no-limits",)):
    """A server with so many casino tables at pace 0, and its ledger on disk."""
    with scratch() as folder:
        db = db or folder / "ledger.db"
        lines = [f'[[tables]]\nname = "t{number}"\npace = 0\nbet_seconds = 30' for number in range(tables)]
        (folder / "bench.toml").write_text(
            "\n".join(["cash = 1000000", "[limits]", "shutdown_seconds = 0", limits, *lines])
        )
        with running("bj_server", "--port", 0, *flags, "--db", db, "--config", folder / "bench.toml") as measured:
            measured.db = db
            yield measured


def books_balance(db):
    return subprocess.run([sys.executable, "-m", "bj_server", "check", "--db", db], capture_output=True).returncode == 0

"""The server as a process of its own: its event loop, signals, logs and open-file limit."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bj_game.text import clean

log = logging.getLogger("bj_server")

# More than a busy turn of the loop makes, and few enough that closed connections do not pile up.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
_SPARE_FILES = 64
_PLENTY_OF_FILES = 10_240


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return clean(super().format(record).replace("\n", " | "))


def log_to_stderr() -> None:
    """Write each log record, traceback and all, as one line of plain text."""
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])


def raise_open_file_limit(connections: int) -> None:
    """Take the open files that `connections` need, or as many as the system allows. If that is few, say so."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + _SPARE_FILES
    # macOS reports no hard limit, and yet refuses more than 10,240.
    for attempt in (wanted, hard, _PLENTY_OF_FILES):
        if soft < attempt <= wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
                soft = attempt
    if 0 <= soft < min(wanted, _PLENTY_OF_FILES):
        advice = "raise the open-file limit (ulimit -Hn, or LimitNOFILE under systemd)"
        log.info("there is room for %d connections; for more, %s", soft - _SPARE_FILES, advice)


def run(main: Coroutine[Any, Any, None]) -> None:
    """Run `main`, on uvloop where it exists."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 3, 3)
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def stop_signal() -> asyncio.Event:
    """Return an event that Ctrl-C or SIGTERM sets."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    return stop

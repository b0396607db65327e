"""History files: one round to a line, as versioned JSON."""

import io
import json
import os
from collections.abc import Iterator
from pathlib import Path

import platformdirs
from pydantic import ValidationError

from bj_client.proof.seen import HISTORY_VERSION, SeenRound
from bj_protocol.command_line import Failure, UsageError, user_folder
from bj_protocol.model import describe

_LONGEST_LINE = 1024 * 1024
_LARGEST_NET = 2**63  # What a ledger can hold.
_NOT_A_ROUND = "it is not a round from bj-client --history"
OWN_FILE_BYTES = 8 * 1024 * 1024


def own_file() -> Path:
    """Return where the player's own rounds are kept."""
    return user_folder(platformdirs.user_data_path, "XDG_DATA_HOME") / "rounds.jsonl"


def keep_own_round(seen: SeenRound) -> None:
    """Add a round to the player's own file, which loses its older half when it is full."""
    import filelock  # Several clients may share the file.

    path = own_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(path.with_suffix(".lock")):
            append_round(path, seen)
            if path.stat().st_size > OWN_FILE_BYTES:
                lines, draft = path.read_bytes().splitlines(keepends=True), path.with_suffix(".new")
                draft.write_bytes(b"".join(lines[len(lines) // 2 :]))
                draft.replace(path)
    except OSError as error:
        raise UsageError(f"Cannot keep your rounds in {path}: {error.strerror}.") from None


def append_round(path: Path, seen: SeenRound | None) -> None:
    """Add a round to a history file. With None, only make sure that one can be added."""
    try:
        with path.open("a+b") as file:
            file.seek(0)
            if not json.detect_encoding(file.read(4)).startswith("utf-8"):
                raise UsageError(f"Cannot add rounds to {path}, which is not UTF-8. Save it as UTF-8, or move it away.")
            if seen:
                file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
                cut_short = file.read(1) not in (b"", b"\n")  # By a crash: do not spoil this line as well.
                file.write(b"\n" * cut_short + seen.model_dump_json().encode() + b"\n")
    except OSError as error:
        raise UsageError(f"Cannot write the history file {path}: {error.strerror}.") from None


def read_rounds(path: Path) -> Iterator[tuple[int, SeenRound | str]]:
    """Yield each line's number with its round, or with why it cannot be read."""
    try:
        with path.open("rb") as saved:
            file = io.TextIOWrapper(saved, json.detect_encoding(saved.peek(4)[:4]), errors="replace")
            for number, line in enumerate(_lines(file), 1):
                if line.strip():
                    yield number, _read_line(line)
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}. Name a file made by bj-client --history.") from None


def _lines(file: io.TextIOWrapper) -> Iterator[str]:
    """Yield each line once, with no more than the start of one that is too long."""
    is_start = True
    while piece := file.readline(_LONGEST_LINE):
        if is_start:
            yield piece
        is_start = piece.endswith("\n")


def _read_line(line: str) -> SeenRound | str:
    try:
        fields = json.loads(line)
        if int(fields["version"]) > HISTORY_VERSION:
            return "it was written by a newer bj-table"
        seen = SeenRound.model_validate(fields)
    except ValidationError as error:
        return describe(error, SeenRound.model_fields, in_full=True).rstrip(".")
    except json.JSONDecodeError as error:
        return f"{_NOT_A_ROUND} (its JSON breaks at column {min(error.pos, len(line.rstrip())) + 1})"
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return _NOT_A_ROUND
    return "a seat's net is too large" if any(abs(seat.net) > _LARGEST_NET for seat in seen.seats) else seen

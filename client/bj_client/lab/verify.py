"""`bj-lab verify`: check the proofs in a history file again."""

from collections import Counter
from pathlib import Path

from bj_client.lab.report import Report
from bj_client.proof.check import find_fault, left_unchecked
from bj_client.proof.history import read_rounds
from bj_client.proof.seen import SeenRound
from bj_game.text import clean, count_of
from bj_protocol.command_line import Failure

_FAILURES_LISTED = 100


def verify(path: Path) -> Report:
    """Check every line, and name each round that fails."""
    tally: Counter[str] = Counter()
    failures: list[str] = []
    unchecked: Counter[str] = Counter()
    for number, seen in read_rounds(path):
        result, fault = ("unreadable", f"Line {number}: {seen}.") if isinstance(seen, str) else _check(seen, number)
        tally[result] += 1
        if result == "proved" and isinstance(seen, SeenRound) and (gap := left_unchecked(seen)):
            unchecked[gap] += 1
        if fault and len(failures) < _FAILURES_LISTED:
            failures.append(clean(fault))
    if set(tally) <= {"unreadable"}:
        raise Failure(f"No line of {path} can be checked. {failures[0] if failures else 'It is empty.'}")
    counts = {name: tally[name] for name in ("proved", "unproved", "stacked", "failed", "unreadable")}
    summary = f"{count_of(tally.total(), 'line')}: {', '.join(f'{n:,} {name}' for name, n in counts.items())}."
    data = {"rounds": tally.total(), **counts, "failures": failures, "unchecked": unchecked}
    notes = [f"In {count_of(n, 'proved round')}, {gap}." for gap, n in unchecked.items()]
    return Report(data, "\n".join([*failures, *notes, summary]), failures[0] if failures else None)


def _check(seen: SeenRound, line: int) -> tuple[str, str | None]:
    # What was shown during play is not in the file, so a failure that rested on it is repeated.
    earlier = (seen.reason or "it failed when it was played") if seen.verdict == "failed" else None
    if reason := find_fault(seen) or earlier:
        return "failed", f"Round {seen.round} at {seen.table} (line {line}): {reason}."
    was_seen_whole = seen.verdict in ("proved", "checked", "")  # The last two are the page's.
    return ("stacked" if seen.proof is None else "proved" if was_seen_whole else "unproved"), None

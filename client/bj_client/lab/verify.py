"""`bj-lab verify`: check the proofs in a history file again."""

from pathlib import Path

from bj_client.lab.report import Report
from bj_client.proof.check import find_fault
from bj_client.proof.history import read_rounds
from bj_client.wording import count_of
from bj_protocol.text import clean

_FAILURES_LISTED = 100


def verify(path: Path) -> Report:
    """Check every line, and name each round that fails."""
    proved = stacked = failed = 0
    failures = []
    for number, seen in read_rounds(path):
        if isinstance(seen, str):
            fault: str | None = f"Line {number}: {seen}."
        else:
            # What was shown during play is not in the file, so a failure that rested on it is repeated.
            reason = find_fault(seen) or (seen.reason if seen.verdict == "failed" else None)
            fault = reason and f"Round {seen.round} at {seen.table} (line {number}): {reason}."
            proved += not fault and seen.proof is not None
            stacked += not fault and seen.proof is None
        if fault:
            failed += 1
            failures += [clean(fault)] if failed <= _FAILURES_LISTED else []
    rounds = proved + stacked + failed
    summary = f"{count_of(rounds, 'round')}: {proved:,} proved, {stacked:,} stacked, {failed:,} failed."
    data = {"rounds": rounds, "proved": proved, "stacked": stacked, "failed": failed, "failures": failures}
    return Report(data, "\n".join([*failures, summary]), failures[0] if failures else None)

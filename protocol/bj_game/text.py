"""Text that people type: making it safe to show, and naming near misses."""

import difflib
import re
from collections.abc import Iterable

_MAX_QUOTED = 32

_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff\ufeff]")


def clean(text: str) -> str:
    """Return `text` on one line, without the control and bidi characters that steer a terminal."""
    return _CONTROLS.sub("", _BREAKS.sub(" ", text))


def quote(value: object) -> str:
    """Show input in an error message: cleaned, cut short and in quotes."""
    text = clean(str(value))
    return f"'{text}'" if len(text) <= _MAX_QUOTED else f"'{text[:_MAX_QUOTED]}...'"


def unknown(kind: str, word: object, choices: Iterable[str]) -> str:
    """Say that `word` is no known `kind`, with the nearest choice, or all of them if none is near."""
    known = list(choices)
    nearest = difflib.get_close_matches(str(word)[:_MAX_QUOTED].lower(), known, n=1)
    advice = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(known)}."
    return f"Unknown {kind} {quote(word)}. {advice}"


def count_of(number: int, noun: str) -> str:
    """Write `1 deck` or `6 decks`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

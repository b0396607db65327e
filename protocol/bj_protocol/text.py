"""Text that people type: making it safe to show, checking names, and naming near misses."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from bj_protocol.errors import Refusal

MAX_NAME = 20
MAX_CHAT = 300
_MAX_QUOTED = 32

_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff\ufeff]")
# Unicode counts these as letters or marks, but they draw nothing, so one name could pass for another.
_INVISIBLE = re.compile(r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")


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


def check_name(name: str) -> str:
    """Return a player's name in its composed form, or refuse it with `bad_name`."""
    name = unicodedata.normalize("NFC", name)
    if not (0 < len(name) <= MAX_NAME and _is_spelled_well(name)):
        raise Refusal("bad_name", f"A name is 1 to {MAX_NAME} letters or digits, with spaces, '.', '-' or '_' inside.")
    return name


def name_key(name: str) -> str:
    """Return the form in which two names that count as the same are equal."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def _is_spelled_well(name: str) -> bool:
    letters = "".join(char for char in name if unicodedata.category(char) not in ("Mn", "Mc"))
    return (
        name[0].isalnum()
        and letters[-1].isalnum()
        and all(char.isalnum() or char in " .-_" for char in letters)
        and not _INVISIBLE.search(name)
    )

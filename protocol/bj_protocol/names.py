"""Players' names: which are allowed, and which count as the same."""

import re
import unicodedata

from bj_game.errors import Refusal

MAX_NAME = 20

# Unicode counts these as letters or marks, but they draw nothing, so one name could pass for another.
_INVISIBLE = re.compile(r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")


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

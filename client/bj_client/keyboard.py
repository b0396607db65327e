"""Keys by name, and a line of text that they edit. Both front ends use these."""

from collections import deque
from collections.abc import Callable
from typing import cast

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from bj_game.text import clean

_NAMES: dict[Keys | str, str] = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlH: "backspace",
    Keys.ControlI: "tab",
    Keys.ControlU: "erase",
    Keys.ControlA: "home",
    Keys.ControlE: "end",
}
_EDITS: dict[str, Callable[[Buffer], object]] = {
    "left": Buffer.cursor_left,
    "right": Buffer.cursor_right,
    "home": lambda buffer: buffer.cursor_left(len(buffer.text)),
    "end": lambda buffer: buffer.cursor_right(len(buffer.text)),
    "backspace": Buffer.delete_before_cursor,
    "delete": Buffer.delete,
    "erase": Buffer.reset,
    "c-w": lambda buffer: buffer.delete_before_cursor(-(buffer.document.find_start_of_previous_word() or 0)),
}


# A keypad in application mode sends these, which prompt_toolkit would take for Escape and two letters.
ANSI_SEQUENCES.update(
    {f"\x1bO{code}": cast(Keys, key) for code, key in zip("pqrstuvwxyjklmno", "0123456789*+,-./", strict=True)}
)
ANSI_SEQUENCES["\x1bOM"] = Keys.ControlM


def key_name(key: Keys | str, waiting: deque[KeyPress]) -> str:
    """Return a character as it is, and any other key's name, such as `enter`, `left` or `c-l`.

    If the key starts an escape sequence that is not known, the rest of that is taken out of the `waiting` keys.
    """
    if key == Keys.Escape and waiting and waiting[0].data in ("[", "O"):
        waiting.popleft()
        while waiting and not "@" <= waiting.popleft().data <= "~":
            pass
        return "unknown"
    return _NAMES.get(key, key.value if isinstance(key, Keys) else key)


class TextLine(Buffer):
    """Text with a cursor. Nothing is taken in past `longest` characters."""

    def __init__(self, longest: int) -> None:
        super().__init__(multiline=False)
        self._longest = longest

    def press(self, key: str) -> None:
        """Apply a key, if it is a character or one that edits."""
        if len(key) == 1:
            self.paste(key)
        elif edit := _EDITS.get(key):
            edit(self)

    def paste(self, text: str) -> None:
        """Put text in at the cursor."""
        self.insert_text(clean(text)[: self._longest - len(self.text)], fire_event=False)

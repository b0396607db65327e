"""What can stand in front of the table: a line to type, a question, a page, a menu, a form."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from bj_client.keyboard import TextLine
from bj_client.screen.styled_text import ACCENT, BAD, BOLD, FAINT, PLAIN, SELECTED, Line, joined, key_label, tail, wrap
from bj_protocol.requests import MAX_CHAT

Result = TypeVar("Result")

_STEPS = {"up": -1, "down": 1, "tab": 1, "s-tab": -1, "pageup": -10, "pagedown": 10}


def hints(*labels: str) -> Line:
    """Write a row of keys."""
    return joined(map(key_label, labels), "  ")


def step_of(key: str) -> int:
    """Return how far a key moves through a list; 0 if it does not."""
    return _STEPS.get(key, 0)


def window_around(lines: Sequence[Line], focus: int, height: int) -> list[Line]:
    """Return `height` lines that include the one at `focus`."""
    start = max(0, min(focus - height // 2, len(lines) - height))
    return list(lines[start : start + height])


class Dialog(Generic[Result]):
    """Takes every key until it has a `result`, which is None if the player pressed Escape."""

    def __init__(self) -> None:
        self.result: asyncio.Future[Result | None] = asyncio.get_running_loop().create_future()

    def press(self, key: str) -> None:
        """Take a key."""
        if key == "escape":
            self.finish(None)

    def paste(self, text: str) -> None:
        """Take pasted text, which is never read as keys."""

    def finish(self, result: Result | None) -> None:
        """Close."""
        if not self.result.done():
            self.result.set_result(result)

    def body(self, width: int, height: int) -> list[Line] | None:
        """Return the lines that cover the table, or None to leave it in view."""
        return None

    def footer(self, width: int) -> Line:
        """Return the bottom line."""
        return hints("[Esc] close")


class Field(TextLine):
    """A line of text that is being typed, or one of `choices`, which the side arrows turn."""

    def __init__(self, label: str, text: str = "", secret: bool = False, choices: Sequence[str] = ()) -> None:
        self._label, self._is_secret, self._choices = label, secret, choices
        super().__init__(MAX_CHAT)
        super().paste(text)
        self._is_untouched = True

    def press(self, key: str) -> None:
        """Apply a key."""
        if self._choices:
            turn = {"left": -1, "right": 1, " ": 1}.get(key, 0)
            self.text = self._choices[(self._choices.index(self.text) + turn) % len(self._choices)]
        else:
            before = self.document
            super().press(key)
            self._is_untouched &= self.document == before

    def paste(self, text: str) -> None:
        """Put text in at the cursor, or in place of an untouched default. A choice takes none."""
        if self._choices:
            return
        if self._is_untouched:
            self.reset()
        self._is_untouched = False
        super().paste(text)

    def line(self, width: int, has_focus: bool = True) -> Line:
        """Show the label, and the text around the cursor."""
        label: Line = [(ACCENT if has_focus else PLAIN, self._label)]
        if self._choices:
            return label + joined(([(SELECTED if c == self.text else FAINT, f" {c} ")] for c in self._choices), " ")
        text, cursor = ("*" * len(self.text) if self._is_secret else self.text) + " ", self.cursor_position
        before = tail(text[:cursor], max(4, width - len(self._label) - 2))
        return [
            *label,
            (PLAIN, before),
            (SELECTED if has_focus else PLAIN, text[cursor]),
            (PLAIN, text[cursor + 1 : -1]),
        ]


class Prompt(Dialog[str]):
    """A line of text. Letters are text here, and never moves."""

    def __init__(self, label: str, secret: bool = False) -> None:
        super().__init__()
        self._field = Field(label, secret=secret)

    def press(self, key: str) -> None:
        """Edit the text, or finish with it on Enter."""
        super().press(key)
        if key == "enter":
            self.finish(self._field.text)
        self._field.press(key)

    def paste(self, text: str) -> None:
        """Put text in at the cursor."""
        self._field.paste(text)

    def footer(self, width: int) -> Line:
        """Show the text as it is typed."""
        hint: Line = [] if self._field.text else [(FAINT, "  Enter when done, Esc to cancel")]
        return self._field.line(width) + hint


class Confirm(Dialog[bool]):
    """Yes or no."""

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def press(self, key: str) -> None:
        """Finish on Y or N."""
        super().press(key)
        if key.lower() in ("y", "n"):
            self.finish(key.lower() == "y")

    def footer(self, width: int) -> Line:
        """Show the question, shortened if it does not fit."""
        keys = hints("[Y]es", "[N]o")
        return [(BOLD, f"{self._question} "), *keys] if len(self._question) + 12 <= width else [(BOLD, "Sure? "), *keys]


class Page(Dialog[str]):
    """Lines to read. Any key but an arrow closes it, and is its result."""

    def __init__(self, title: str, lines: Sequence[str], from_end: bool = False) -> None:
        super().__init__()
        self._title = title
        self._lines = lines
        self._top = 10**6 if from_end else 0
        self._has_more = False

    def press(self, key: str) -> None:
        """Scroll, or close."""
        super().press(key)
        if step_of(key):
            self._top = max(0, self._top + step_of(key))
        else:
            self.finish(key)

    def body(self, width: int, height: int) -> list[Line]:
        """Show the lines that fit, from where the player has scrolled to."""
        rows: list[Line] = [[(PLAIN, f" {row}")] for line in self._lines for row in wrap(line, width - 1)]
        title: list[Line] = [[(ACCENT, f" {self._title}")]] if self._title else []
        overflow = len(title) + len(rows) - height
        self._top, self._has_more = max(0, min(self._top, overflow)), overflow > 0
        return (title + rows[self._top :])[:height]

    def footer(self, width: int) -> Line:
        """Say how to close, and whether there is more."""
        return hints("[Esc] close", *["[↑↓] more"] * self._has_more)


class Menu(Dialog[str]):
    """One of some choices, each with its label."""

    def __init__(self, title: str, labels: Mapping[str, str]) -> None:
        super().__init__()
        self._title = title
        self._labels = labels
        self._chosen = 0

    def press(self, key: str) -> None:
        """Move through the choices, or take one on Enter."""
        super().press(key)
        self._chosen = (self._chosen + step_of(key)) % len(self._labels)
        if key == "enter":
            self.finish(list(self._labels)[self._chosen])

    def body(self, width: int, height: int) -> list[Line]:
        """List the choices."""
        return _listed(self._title, [[(PLAIN, label)] for label in self._labels.values()], self._chosen, height)

    def footer(self, width: int) -> Line:
        """Show the menu's keys."""
        return hints("[↑↓] choose", "[Enter] confirm", "[Esc] cancel")


class Form(Dialog[bool]):
    """Several fields, which keep what was typed if they are shown again with an `error`."""

    def __init__(self, title: str, fields: Sequence[Field], error: str = "") -> None:
        super().__init__()
        self._title = title
        self._fields = fields
        self._error = error
        self._focus = 0

    def press(self, key: str) -> None:
        """Move between the fields, edit one, or finish on Enter."""
        super().press(key)
        self._focus = (self._focus + step_of(key)) % len(self._fields)
        self._fields[self._focus].press(key)
        if key == "enter":
            self.finish(True)

    def paste(self, text: str) -> None:
        """Put text in the field that has the cursor."""
        self._fields[self._focus].paste(text)

    def body(self, width: int, height: int) -> list[Line]:
        """List the fields, with any error below them."""
        rows = [field.line(width - 3, place == self._focus) for place, field in enumerate(self._fields)]
        rows += [[], *([(BAD, row)] for row in wrap(self._error, width - 3))]
        return _listed(self._title, rows, self._focus, height)

    def footer(self, width: int) -> Line:
        """Show the form's keys."""
        return hints("[↑↓] next field", "[←→] game", "[Enter] make it", "[Esc] cancel")


def _listed(title: str, rows: Sequence[Line], cursor: int, height: int) -> list[Line]:
    marked: list[Line] = [[(ACCENT, " ▸ " if place == cursor else "   "), *row] for place, row in enumerate(rows)]
    return [[(ACCENT, f" {title}")], *window_around(marked, cursor, height - 1)]

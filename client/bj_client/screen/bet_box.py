"""The bet that is being typed on the full screen. Whatever is typed shows, so no key is lost on the way to a stake."""

from dataclasses import dataclass

from bj_client.player.questions import BetQuestion
from bj_game.money import DOLLAR
from bj_game.text import clean

_STEPS = {"up": 1, "down": -1, "right": 5, "left": -5}
_LONGEST = 40  # No amount is this long, so text that was cut here is refused.


@dataclass
class BetBox:
    """`typed` is the text so far. With none, the box offers the `last` bet, as the arrows have changed it."""

    typed: str = ""
    last: int | None = None

    def add(self, text: str) -> None:
        """Take typed or pasted text."""
        self.typed = (self.typed + clean(text)).lstrip()[:_LONGEST]

    def edit(self, key: str, question: BetQuestion | None) -> None:
        """Apply any key but Enter. The arrows need a `question`, for its range."""
        if key in _STEPS and question:
            self.last = question.nearest(self.take(question) + _STEPS[key] * DOLLAR)
        elif key in ("backspace", "delete", "erase", "c-w"):
            self.typed = self.typed[:-1] if key == "backspace" else ""
        elif len(key) == 1:
            self.add(key)

    def take(self, question: BetQuestion) -> int:
        """Empty the box and return its bet, or refuse what was typed."""
        typed, self.typed = self.typed, ""
        if typed:
            self.last = question.read(typed)
        return question.nearest(self.last)

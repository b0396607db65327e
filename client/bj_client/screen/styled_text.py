"""A line of styled text, measured in terminal columns. Text is never parsed, so what players type stays text."""

import textwrap
from collections.abc import Iterable, Sequence

from prompt_toolkit.utils import get_cwidth

Line = list[tuple[str, str]]

# The terminal's own named colours, so that they suit its theme, dark or light.
PLAIN = ""
BOLD = "bold"
FAINT = "dim"
RED = "ansired"
GOOD = "ansigreen bold"
BAD = "ansired bold"
ACCENT = "ansicyan bold"
COACH = "ansimagenta"
HINT = "ansimagenta bold"
BACK = "ansiblue"
HIGHLIGHT = "ansiyellow bold"
ALARM = "ansired reverse bold"
SELECTED = "reverse"

_ASCII = str.maketrans("╭╮╰╯─│░█▸·✓✗…♣♦♥♠↑↓←→", "++++-|:#>-  ~cdhs^v<>")


def width_of(line: Line) -> int:
    """Return how many columns a line takes."""
    return sum(get_cwidth(text) for _, text in line)


def clip(line: Line, width: int) -> Line:
    """Cut a line to `width` columns, with an ellipsis if anything is lost."""
    if width_of(line) <= width:
        return line
    kept: Line = []
    room = width - 1
    for style, text in line:
        head = _head(text, room)
        kept.append((style, head))
        room = room - get_cwidth(head) if head == text else -1
    return [*kept, (FAINT, "…" if width > 0 else "")]


def pad(line: Line, width: int) -> Line:
    """Make a line exactly `width` columns."""
    line = clip(line, width)
    return [*line, (PLAIN, " " * (width - width_of(line)))]


def spread(left: Line, right: Line, width: int) -> Line:
    """Put `left` and `right` at the two ends of a line. If they do not both fit, `left` is cut."""
    return pad(left, max(0, width - width_of(right) - 1)) + clip([(PLAIN, " "), *right], width) if right else left


def joined(parts: Iterable[Line], gap: str) -> Line:
    """Put `gap` between the parts that are not empty."""
    return [piece for part in parts if part for piece in [(FAINT, gap), *part]][1:]


def first_fitting(choices: Sequence[Line], width: int) -> Line:
    """Return the first choice that fits, or else the last, cut."""
    return next((line for line in choices if width_of(line) <= width), clip(choices[-1], width))


def wrap(text: str, width: int) -> list[str]:
    """Break text into lines at spaces, or inside a word that is too long."""
    padded = "".join(char + "\0" * (get_cwidth(char) - 1) for char in text)  # textwrap counts characters, not columns.
    rows = textwrap.wrap(padded, max(2, width - (padded != text)), break_on_hyphens=False)
    return [row.replace("\0", "") for row in rows] or [""]


def tail(text: str, width: int) -> str:
    """Return as much of the end of `text` as fits."""
    return _head(text[::-1], width)[::-1]


def key_label(label: str) -> Line:
    """Highlight the key in a label such as `s[P]lit`."""
    before, _, rest = label.partition("[")
    key, _, after = rest.partition("]")
    return [(PLAIN, before), (ACCENT, f"[{key}]"), (PLAIN, after)]


def in_ascii(line: Line) -> Line:
    """Redraw a line for a terminal that is not UTF-8, keeping its width."""
    return [
        (style, "".join(char if char.isascii() else "?" * get_cwidth(char) for char in text.translate(_ASCII)))
        for style, text in line
    ]


def _head(text: str, width: int) -> str:
    for place, char in enumerate(text):
        width -= get_cwidth(char)
        if width < 0:
            return text[:place]
    return text

"""The list of tables."""

from bj_client.screen.model import Model
from bj_client.screen.styled_text import ACCENT, BOLD, FAINT, PLAIN, Line, joined, pad, width_of, wrap
from bj_protocol.replies import Listing
from bj_protocol.rules_in_words import bet_range, rule_sentences

_HEADINGS = ("Table", "Game", "Bets", "Seats", "Players")
_WIDEST_COLUMN = 22


def paint_lobby(model: Model, width: int, height: int) -> list[Line]:
    """Return the tables and, below them, the rules of the one under the cursor."""
    tables, selected = model.tables, model.selected
    if not (tables and selected):
        return [] if tables is None else [[], [(PLAIN, "   There are no tables yet. Press A to add one.")]]
    about = wrap(" ".join(rule_sentences(selected)), width - 6)
    about = ["", *about] if height >= len(about) + 7 else []
    headings: list[Line] = [[(FAINT, heading)] for heading in _HEADINGS]
    place = tables.index(selected)
    room = height - len(about) - (2 if height > 3 else 0)
    start = max(0, min(place - room // 2, len(tables) - room))
    cells = [headings, *(_cells(table, table is selected) for table in tables[start : start + room])]
    widths = [min(_WIDEST_COLUMN, max(width_of(row[n]) for row in cells)) for n in range(len(_HEADINGS) - 1)]
    rows: list[Line] = [
        [(ACCENT, " ▸ " if n == place - start + 1 else "   "), *joined([*map(pad, row, widths), row[-1]], "  ")]
        for n, row in enumerate(cells)
    ]
    return ([[], *rows] if height > 3 else rows[1:]) + [[(FAINT, f"   {row}")] for row in about]


def _cells(table: Listing, is_selected: bool) -> list[Line]:
    marks = (
        ["tournament"] * bool(table.tournament)
        + ["locked"] * table.has_password
        + ["practice"] * bool(table.practice_cash)
    )
    players: list[Line] = [[(FAINT, f"({', '.join(marks)})")] if marks else [], [(PLAIN, ", ".join(table.names))]]
    return [
        [(ACCENT if is_selected else BOLD, table.name)],
        [(PLAIN, table.rules.preset)],
        [(PLAIN, bet_range(table))],
        [(PLAIN, f"{table.players}" if table.tournament else f"{table.players}/{table.seats}")],
        joined(players, " "),
    ]

"""The whole screen, from a `Model`: header, table or lobby, log, and footer."""

from itertools import islice

from bj_client.coach.advice import count_line
from bj_client.player.table_state import TableState
from bj_client.player.wording import heat_facts
from bj_client.screen.footer import keys_line, question_line
from bj_client.screen.lobby import paint_lobby
from bj_client.screen.model import Model
from bj_client.screen.styled_text import (
    ALARM,
    BOLD,
    COACH,
    FAINT,
    GOOD,
    PLAIN,
    Line,
    first_fitting,
    joined,
    spread,
    width_of,
    wrap,
)
from bj_client.screen.table import TablePicture
from bj_game.money import dollars
from bj_protocol.rules_in_words import rule_headlines

LOG_HEIGHT = 3
_PINNED_FOR_LINES = 15
_VERDICTS = {
    "proved": (GOOD, "fair ✓"),
    "failed": (ALARM, " PROOF FAILED ✗ "),
    "unproved": (FAINT, "unproved"),
    "stacked": (FAINT, "stacked"),
}


def paint(model: Model, width: int, height: int) -> list[Line]:
    """Return the screen's lines. In a low window the log goes first, then the header and the keys."""
    header = [_header(model.now, width)] if height >= 5 else []
    log = _log(model, width, log_height(height))
    room = height - len(header) - (2 if height >= 7 else 1)
    rule: list[Line] = [[(FAINT, "─" * width)]] if log else []
    if model.dialog and (cover := model.dialog.body(width, room - len(rule))):
        return header + _filled(cover, room - len(rule)) + rule + _footer(model, width, height)
    room -= len(log) + 2 * len(rule)
    return header + _filled(_body(model, width, room), room) + rule + log + rule + _footer(model, width, height)


def log_height(height: int) -> int:
    """Return how many of a window's lines go to the log."""
    return 0 if height < 12 else 1 if height < 18 else max(LOG_HEIGHT, (height - 16) // 3)


def _footer(model: Model, width: int, height: int) -> list[Line]:
    """It is made last, since a dialog learns from its body whether it has more to show."""
    lines = [question_line(model, width), keys_line(model, width)]
    return lines if height >= 7 else [lines[bool(model.dialog)]]


def _filled(lines: list[Line], height: int) -> list[Line]:
    return (lines + [[]] * height)[:height]


def _body(model: Model, width: int, height: int) -> list[Line]:
    now = model.now
    if now.settings and now.state:
        return TablePicture(now.settings, now.state, now.last_settled or now.state, now.muted, width).paint(height)
    return paint_lobby(model, width, height)


def _header(now: TableState, width: int) -> Line:
    settings, state = now.settings, now.state
    if not (settings and state):
        who: Line = [(PLAIN, f"{now.name} · "), (BOLD, dollars(now.account_cash))] if now.name else []
        return spread([(BOLD, "bj-table")], who, width)
    verdict: Line = [_VERDICTS[now.verdict.status]] if now.verdict else []
    count: Line = [(COACH, count_line(state))] if now.is_counting else []
    facts: list[Line] = [[(FAINT, f"round {state.table.round}")], [(FAINT, f"shoe {state.table.shoe.remaining}")]]
    if state.table.heat:
        facts = [[(BOLD, fact)] for fact in heat_facts(state.table.heat)]
    rights = [joined([*facts[skipped:], count, verdict], " · ") for skipped in range(3)]
    right = first_fitting([*rights, verdict], max(width - len(settings.name) - 2, width_of(verdict)))
    names: list[Line] = [[(BOLD, settings.name)], *([(FAINT, text)] for text in rule_headlines(settings.rules))]
    lefts = [joined(names[:kept], " · ") for kept in range(len(names), 0, -1)]
    return spread(first_fitting(lefts, width - width_of(right) - 2), right, width)


def _log(model: Model, width: int, height: int) -> list[Line]:
    """Return the latest lines. The latest chat, advice or warning holds the top a while, or play would bury it."""
    recent = list(islice(reversed(model.log), max(height, _PINNED_FOR_LINES)))
    entries: list[list[Line]] = [[[(style, row)] for row in wrap(text, width)] for style, text in recent]
    rows = [row for entry in reversed(entries) for row in entry]
    pinned = next((place for place, (style, _) in enumerate(recent) if style), None)
    if pinned is not None and sum(map(len, entries[: pinned + 1])) > height:
        top = entries[pinned][: height if pinned == 0 else max(1, height - 1)]
        return (top + rows[len(rows) - height + len(top) :])[:height]
    return _filled(rows[len(rows) - height :] if len(rows) > height else rows, height)

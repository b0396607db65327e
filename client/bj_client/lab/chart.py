"""`bj-lab chart`: basic strategy for a rule set."""

import os
import sys

from bj_client.coach.chart import HARD_TOTALS, PAIRS, SOFT_TOTALS, Chart, Moves
from bj_client.lab.report import Report
from bj_client.player.wording import MOVE_KEYS
from bj_game.rules import Rules
from bj_protocol.rules_in_words import rule_headlines

_COLOURS = {"H": 32, "S": 31, "D": 36, "P": 35, "R": 34}
_LEGEND = """H hit   S stand   D double   P split   R surrender
A small letter is the move to make if the first is not allowed."""


def chart(rules: Rules) -> Report:
    """Work out the chart."""
    computed = Chart(rules)
    ups = {_rank(up): up for up in computed.up_cards}
    data = {
        kind: {
            str(total): {name: _cell(computed.moves(total, kind == "soft", None, up)) for name, up in ups.items()}
            for total in totals
        }
        for kind, totals in (("hard", HARD_TOTALS), ("soft", SOFT_TOTALS))
    }
    pairs = PAIRS if rules.max_splits else ()
    data["pairs"] = {
        _rank(pair): {name: _cell(computed.pair_moves(pair, up)) for name, up in ups.items()} for pair in pairs
    }
    in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    lines = [f"{rules.preset}: {', '.join(rule_headlines(rules))}. Columns are the dealer's up card."]
    for kind, rows in data.items():
        lines += ["", f"{kind:<6}" + "".join(f" {name:<3}" for name in ups)] if rows else []
        lines += [
            f"{row:>5} " + "".join(_shown(cell, in_colour) for cell in cells.values()) for row, cells in rows.items()
        ]
    lines += ["", _LEGEND] + ["The smart dealer's play is estimated."] * (rules.dealer == "smart")
    return Report(data, "\n".join(line.rstrip() for line in lines))


def _rank(points: int | None) -> str:
    return {None: "any", 1: "A"}.get(points, str(points))


def _cell(moves: Moves) -> str:
    """Write the best move and, if that needs exactly two cards, the best one that does not."""
    letter = MOVE_KEYS[moves[0]].upper()
    if moves[0] in ("double", "surrender"):
        return letter + next(MOVE_KEYS[move] for move in moves if move in ("hit", "stand", "split"))
    return letter


def _shown(cell: str, in_colour: bool) -> str:
    return f" \x1b[1;{_COLOURS[cell[0]]}m{cell:<3}\x1b[0m" if in_colour else f" {cell:<3}"

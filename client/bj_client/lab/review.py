"""`bj-lab review`: a player's mistakes, and their accuracy and chips over time."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from bj_client.coach.chart_text import rank
from bj_client.lab.report import Report
from bj_client.learner.lesson import Lesson, Mistake, lesson_from
from bj_client.proof.history import own_file, read_rounds
from bj_game.cards import CARDS
from bj_game.hand import BlackjackHand
from bj_game.money import dollars, signed
from bj_game.text import count_of
from bj_protocol.command_line import Failure

_LISTED = 5
_COLUMNS, _ROWS = 60, 5
_DECISIONS_TO_A_COLUMN = 5


def review(path: Path | None) -> Report:
    """Judge the rounds in a history file, by default the player's own."""
    if path is None and not own_file().exists():
        raise Failure("You have no rounds to review yet. Play some with bj-client, or name a history file.")
    path = path or own_file()
    lesson = lesson_from(tqdm(read_rounds(path), unit=" rounds", leave=False, disable=None))
    if not lesson.nets:
        raise Failure(f"{path} has no round that you played. {lesson.first_unreadable}".strip())
    costliest = sorted(lesson.mistakes, key=lambda mistake: -mistake.cost)
    data = {
        "rounds": len(lesson.nets),
        "decisions": len(lesson.marks),
        "accuracy": lesson.accuracy,
        "cost": lesson.cost,
        "net": sum(lesson.nets),
        "unjudged": lesson.unjudged,
        "mistakes": [vars(mistake) | {"cost": round(mistake.cost)} for mistake in costliest],
    }
    why = lesson.first_unreadable or "Their moves are missing, or do not fit their cards."
    unjudged = [f"Not judged: {count_of(lesson.unjudged, 'line')}. {why}"] * bool(lesson.unjudged)
    return Report(data, "\n".join([lesson.summary(), *unjudged, *_mistake_lines(costliest), *_graphs(lesson)]))


def _mistake_lines(costliest: list[Mistake]) -> list[str]:
    lines = ["", "The costliest mistakes:"] * bool(costliest)
    lines += [
        f"{dollars(round(m.cost)):>9}  round {m.round}, {' '.join(m.cards)}: {_told(m)}" for m in costliest[:_LISTED]
    ]
    repeated = [(told, times) for told, times in Counter(map(_told, costliest)).most_common(_LISTED) if times > 1]
    return lines + ["", "The most repeated:"] * bool(repeated) + [f"{n:>3} times  {told}" for told, n in repeated]


def _told(mistake: Mistake) -> str:
    hand = BlackjackHand(mistake.cards)
    held = f"{'soft' if hand.is_soft() else 'hard'} {hand.score()}"
    held = f"a pair of {rank(hand.cards[0].points)}s" if "split" in (mistake.played, mistake.best) else held
    against = f" against {rank(CARDS[mistake.up].points)}" if mistake.up else ""
    where = "insurance" if mistake.best in ("insure", "decline") else held + against
    return f"{where}, you chose {mistake.played}; best is {mistake.best}"


def _graphs(lesson: Lesson) -> list[str]:
    accuracy = [fmean(part) for part in _parts(lesson.marks, len(lesson.marks) // _DECISIONS_TO_A_COLUMN)]
    chips = [part[-1] for part in _parts([0, *accumulate(lesson.nets)], len(lesson.nets) + 1)]
    return _graph("Accuracy", accuracy, "{:.0%}".format) + _graph("Chips", chips, lambda cents: signed(round(cents)))


def _parts(values: Sequence[float], most: int) -> list[Sequence[float]]:
    count = min(_COLUMNS, most)
    return [values[len(values) * part // count : len(values) * (part + 1) // count] for part in range(count)]


def _graph(title: str, values: list[float], label: Callable[[float], str]) -> list[str]:
    if len(values) < 2:
        return []
    low, span = min(values), max(values) - min(values)
    heights = [round((value - low) / span * (_ROWS - 1)) if span else 0 for value in values]
    return ["", f"{title}, oldest first:"] + [
        f"{label(low + span * row / (_ROWS - 1)):>10} |" + "".join(" *"[height == row] for height in heights).rstrip()
        for row in reversed(range(_ROWS if span else 1))
    ]

"""Questions that are asked again until the answer makes sense."""

from bj_game.errors import Refusal
from bj_game.money import DOLLAR, parse_dollars


def ask_dollars(question: str) -> int:
    """Return whole dollars above zero."""
    while True:
        try:
            return parse_dollars(input(question)) // DOLLAR
        except Refusal as refusal:
            print(refusal)


def ask_choice(question: str, answers: dict[str, bool]) -> bool:
    """Return what the answer means, in any letter case."""
    while (answer := input(question).strip().lower()) not in answers:
        print(f"Please answer with one of: {', '.join(answers)}.")
    return answers[answer]

"""The two bottom lines: what the player is being asked, and the other keys."""

import math

from bj_client.player.wording import MOVE_KEYS
from bj_client.screen.dialogs import hints
from bj_client.screen.model import Model, is_turn
from bj_client.screen.styled_text import (
    ACCENT,
    BAD,
    BOLD,
    FAINT,
    PLAIN,
    SELECTED,
    Line,
    first_fitting,
    spread,
    width_of,
)
from bj_game.money import dollars
from bj_protocol.state import State

_MOVE_LABELS = {
    "hit": "[H]it",
    "stand": "[S]tand",
    "double": "[D]ouble",
    "split": "s[P]lit",
    "surrender": "su[R]render",
}
_BAR_CELLS = 10
_HURRY_SECONDS = 5


def question_line(model: Model, width: int) -> Line:
    """Return the question, with only its legal answers, and the clock."""
    clock = _clock(model, with_bar=width >= 70)
    return spread(first_fitting(_questions(model), width - width_of(clock) - bool(clock)), clock, width)


def keys_line(model: Model, width: int) -> Line:
    """Return as many of the other keys as fit."""
    if model.dialog:
        return model.dialog.footer(width)
    if not model.name:
        return []
    labels = _other_keys(model)
    return first_fitting([hints(*labels[:n], "[?] help", "[Q]uit") for n in range(len(labels), -1, -1)], width)


def _other_keys(model: Model) -> list[str]:
    coach = ["[C]oach"] if is_turn(model.actions) else []
    if model.options.solo:
        return [*coach, "[G]uide me", "[#] count", "[V]iew history"]
    if model.state is None:
        return ["[V]iew history", "[L]eaderboard"]
    sit_out = ["sit [O]ut"] if "sit_out" in model.actions else []
    kick = ["[K]ick"] if model.settings and model.settings.maker == model.name else []
    return ["[T]alk", *coach, *sit_out, *kick, "[E]xit table", "[V]iew history", "[L]eaderboard", "[M]ute"]


def _questions(model: Model) -> list[Line]:
    """Return the question, from its longest wording to its shortest."""
    state, actions = model.state, model.actions
    if not model.is_online:
        return [[(BAD, "The connection is lost. Reconnecting...")], [(BAD, "Reconnecting...")]]
    if model.is_game_over:
        return [[(BOLD, "The game is over. "), *hints("[Q]uit")], hints("[Q]uit")]
    if state is None:
        lobby = ["[Enter] sit down", "[W]atch", "[A]dd a table", "[↑↓] choose"]
        return [hints(*lobby[:n]) for n in (4, 3, 2, 1)] if model.name and not model.dialog else [[]]
    if "bet" in actions:
        return _bet_questions(model, state)
    if "rebuy" in actions:
        return [[(BOLD, "You are out of chips. "), *hints("re[B]uy")], hints("re[B]uy")]
    if "insurance" in actions and state.my_seat:
        asked = (f"Insure for {dollars(state.my_seat.bet // 2)} against a dealer's blackjack? ", "Insurance? ")
        return [*([(BOLD, text), *hints("[Y]es", "[N]o")] for text in asked), [(BOLD, "Insure? "), (ACCENT, "Y/N")]]
    if moves := [move for move in _MOVE_LABELS if move in actions]:
        return [hints(*(_MOVE_LABELS[m] for m in moves)), [(ACCENT, " ".join(MOVE_KEYS[m].upper() for m in moves))]]
    waiting: Line = [(FAINT, _waiting_for(state))]
    return [waiting] if state.you else [[*hints("[Enter] sit down"), (PLAIN, "  "), *waiting], waiting]


def _bet_questions(model: Model, state: State) -> list[Line]:
    assert state.you is not None
    amount: Line = [(BOLD, f"${model.typed_bet}"), (SELECTED, " ")]
    bet: Line = [(BOLD, "Your bet: "), *(amount if model.typed_bet else [(SELECTED, dollars(model.usual_bet))])]
    limits = f"{dollars(state.you.min_bet or 0)} to {dollars(state.you.max_bet or 0)}"
    keys: Line = [(PLAIN, "  "), *hints("[Enter] bet", "[↑↓] adjust")]
    return [[*bet, *keys, (FAINT, f"  or type {limits}")], [*bet, *keys, (FAINT, f"  {limits}")], bet + keys, bet]


def _waiting_for(state: State) -> str:
    table, mine = state.table, state.my_seat
    if table.turn and (seat := table.seat(table.turn.seat)):
        return f"{seat.name} is playing."
    if table.phase == "betting":
        return "You cannot bet on this round." if mine and not mine.bet else "Waiting for bets."
    waits = {"insurance": "Waiting for insurance.", "dealer": "The dealer plays.", "closed": "The table is closed."}
    return waits.get(table.phase, "The next round is coming.")


def _clock(model: Model, with_bar: bool) -> Line:
    left, settings = model.seconds_left(), model.settings
    if left is None or not (settings and model.state):
        return []
    whole = settings.bet_seconds if model.state.table.phase == "betting" else settings.turn_seconds
    style = FAINT if not model.actions else BAD if left <= _HURRY_SECONDS else ACCENT
    full = math.ceil(_BAR_CELLS * left / max(whole, left, 1e-9))
    bar: Line = [(style, "█" * full), (FAINT, "░" * (_BAR_CELLS - full) + " ")] if with_bar else []
    return [*bar, (style, f"{math.ceil(left):>2}s")]

"""The two bottom lines: what the player is being asked, and the other keys."""

import math

from bj_client.answers import MOVE_KEYS
from bj_client.player.questions import BetQuestion, Idle, InsuranceQuestion, MoveQuestion
from bj_client.player.table_state import TableState
from bj_client.screen.dialogs import hints
from bj_client.screen.model import Model
from bj_client.screen.styled_text import (
    ACCENT,
    BAD,
    BOLD,
    FAINT,
    PLAIN,
    SELECTED,
    Line,
    first_fitting,
    joined,
    spread,
    width_of,
)
from bj_game.money import dollars
from bj_game.text import count_of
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
    clock = _clock(model.now, with_bar=width >= 70)
    return spread(first_fitting(_questions(model), width - width_of(clock) - bool(clock)), clock, width)


def keys_line(model: Model, width: int) -> Line:
    """Return as many of the other keys as fit."""
    if model.dialog:
        return model.dialog.footer(width)
    if not model.now.name:
        return []
    labels = _other_keys(model.now)
    return first_fitting([hints(*labels[:n], "[?] help", "[Q]uit") for n in range(len(labels), -1, -1)], width)


def _other_keys(now: TableState) -> list[str]:
    coach = ["[C]oach"] if isinstance(now.question, MoveQuestion | InsuranceQuestion) else []
    host = ["[!] host"] * now.is_host
    if now.is_solo:
        return [*coach, "[G]uide me", "[#] count", "[V]iew history"]
    if now.state is None:
        return [*host, "[V]iew history", "[L]eaderboard"]
    sit_out = ["sit [O]ut"] if "sit_out" in now.state.actions and now.is_online else []
    kick = ["[K]ick"] * now.is_in_charge
    lists = ["[L] standings"] if now.settings and now.settings.tournament else ["[V]iew history", "[L]eaderboard"]
    return ["[T]alk", *coach, *sit_out, *host, *kick, "[E]xit table", *lists, "[M]ute"]


def _questions(model: Model) -> list[Line]:
    """Return the question, from its longest wording to its shortest."""
    question = model.now.question
    if isinstance(question, Idle):
        return _idle_lines(model, question)
    if isinstance(question, BetQuestion):
        return _bet_questions(model, question)
    if isinstance(question, InsuranceQuestion):
        asked = (f"Insure for {dollars(question.cost)} against a dealer's blackjack? ", "Insurance? ")
        return [*([(BOLD, text), *hints("[Y]es", "[N]o")] for text in asked), [(BOLD, "Insure? "), (ACCENT, "Y/N")]]
    if isinstance(question, MoveQuestion):
        letters = " ".join(MOVE_KEYS[move].upper() for move in question.moves)
        return [hints(*(_MOVE_LABELS[move] for move in question.moves)), [(ACCENT, letters)]]
    return [[(BOLD, "You are out of chips. "), *hints("re[B]uy")], hints("re[B]uy")]


def _idle_lines(model: Model, why: Idle) -> list[Line]:
    if why is Idle.OFFLINE:
        return [[(BAD, "The connection is lost. Reconnecting...")], [(BAD, "Reconnecting...")]]
    if why is Idle.GAME_OVER:
        return [[(BOLD, "The game is over. "), *hints("[Q]uit")], hints("[Q]uit")]
    if model.now.state is None:
        lobby = ["[Enter] sit down", "[W]atch", "[A]dd a table", "[N]ew tournament", "[↑↓] choose"]
        return [hints(*lobby[:n]) for n in (5, 4, 3, 2, 1)] if model.now.name and not model.dialog else [[]]
    if why is Idle.OUT_OF_MONEY:
        return [[(BOLD, "You cannot afford this table. "), *hints("[E]xit table")], hints("[E]xit table")]
    if why is Idle.NOT_STARTED:
        entered = len(model.now.standings.players) if model.now.standings else 0
        keys = hints(*["[Enter] enter"] * (model.now.state.you is None), *["[S]tart"] * model.now.is_in_charge)
        return [[(BOLD, f"Waiting for the start, with {count_of(entered, 'player')}.  "), *keys], keys]
    if model.bet.typed:
        return [[(BOLD, "Your next bet: "), *_typed_bet(model)]]
    waiting: Line = [(FAINT, _waiting_for(model.now.state))]
    heat = model.now.state.table.heat
    offer = hints("[Enter] sit down") if not heat else hints(*["[←→] other heats"] * (heat.heats > 1))
    return [joined([offer, waiting], "  "), waiting] if why is Idle.WATCHING else [waiting]


def _bet_questions(model: Model, question: BetQuestion) -> list[Line]:
    usual: Line = [(SELECTED, dollars(question.nearest(model.bet.last)))]
    bet: Line = [(BOLD, "Your bet: "), *(_typed_bet(model) or usual)]
    limits = f"{dollars(question.least)} to {dollars(question.most)}"
    keys: Line = [(PLAIN, "  "), *hints("[Enter] bet", "[↑↓] adjust")]
    return [[*bet, *keys, (FAINT, f"  or type {limits}")], [*bet, *keys, (FAINT, f"  {limits}")], bet + keys, bet]


def _typed_bet(model: Model) -> Line:
    typed = model.bet.typed
    return [(BOLD, "$" * typed[0].isdecimal() + typed), (SELECTED, " ")] if typed else []


def _waiting_for(state: State) -> str:
    table, mine = state.table, state.my_seat
    if table.turn and (seat := table.seat(table.turn.seat)):
        return f"{seat.name} is playing."
    if table.heat and (seat := table.seat(table.heat.bettor)):
        return f"{seat.name} is to bet."
    if table.heat and table.phase == "closed":
        return "This heat is over. Waiting for the others."
    if table.phase == "betting":
        return "You cannot bet on this round." if mine and not mine.bet else "Waiting for bets."
    waits = {"insurance": "Waiting for insurance.", "dealer": "The dealer plays.", "closed": "The table is closed."}
    return waits.get(table.phase, "The next round is coming.")


def _clock(now: TableState, with_bar: bool) -> Line:
    left, settings = now.seconds_left(), now.settings
    if left is None or not (settings and now.state):
        return []
    whole = settings.bet_seconds if now.state.table.phase == "betting" else settings.turn_seconds
    style = FAINT if not now.state.actions else BAD if left <= _HURRY_SECONDS else ACCENT
    full = math.ceil(_BAR_CELLS * left / max(whole, left, 1e-9))
    bar: Line = [(style, "█" * full), (FAINT, "░" * (_BAR_CELLS - full) + " ")] if with_bar else []
    return [*bar, (style, f"{math.ceil(left):>2}s")]

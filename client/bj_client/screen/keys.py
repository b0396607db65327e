"""What each key means. It means that everywhere, or nothing."""

from collections.abc import Callable
from functools import partial

from bj_client.player.questions import BetQuestion, Idle, InsuranceQuestion, Question
from bj_client.player.table_client import TableClient
from bj_client.player.wording import MOVE_KEYS
from bj_client.screen.commands import Commands
from bj_client.screen.dialogs import Page, step_of
from bj_client.screen.styled_text import BAD
from bj_client.screen.window import Window
from bj_game.errors import Refusal
from bj_game.money import DOLLAR

_ACTIONS = {key: move for move, key in MOVE_KEYS.items()} | {"o": "sit_out", "b": "rebuy"}
_BET_STEPS = {"up": 1, "down": -1, "right": 5, "left": -5}
_LONGEST_BET = 9


class Keys:
    """Sends each key to the dialog in front, the question being asked, or a command."""

    def __init__(self, window: Window, client: TableClient, commands: Commands, watch: bool) -> None:
        self._window, self._model = window, window.model
        self._client, self._now = client, client.now
        self._commands, self._watch = commands, watch

    def press(self, key: str) -> None:
        """Take a key."""
        self._window.guard.see(key.lower())
        self._window.start(self._client.come_back_if_away())
        dialog = self._model.dialog
        self._window.press_in_dialog(key)
        # A page gives way to another command's key, though not to a move, since it hid the cards.
        if dialog and not (isinstance(dialog, Page) and dialog.result.done() and key.lower() in ("q", "t", "e")):
            return
        try:
            self._act_on(key.lower())
        except Refusal as refusal:
            self._window.reply(refusal.message, BAD)

    def _act_on(self, key: str) -> None:
        question, state = self._now.question, self._now.state
        if command := self._command_keys().get(key):
            command()
        elif key == "escape":  # What follows may be the rest of an unknown key's escape sequence.
            self._model.typed_bet = ""
            self._window.guard.new_question()
        elif question is Idle.IN_LOBBY:
            self._in_lobby(key)
        elif question is Idle.WATCHING and key == "enter" and state:
            self._window.guard.let_through(partial(self._commands.join, state.table.name, watch=False))
        elif isinstance(question, Question) and _ACTIONS.get(key) in question.state.actions:
            self._window.guard.let_through(partial(self._answer, question, _ACTIONS[key]))
        elif isinstance(question, InsuranceQuestion) and key in ("y", "n"):
            self._window.guard.let_through(partial(self._answer, question, "insure" if key == "y" else "decline"))
        elif isinstance(question, BetQuestion):
            self._edit_bet(key, question)

    def _command_keys(self) -> dict[str, Callable[[], None]]:
        commands, now = self._commands, self._now
        keys = {"?": commands.help, "q": commands.quit, "v": commands.history, "l": commands.leaderboard}
        if now.state is None:
            return keys | {"a": commands.add_table}
        keys |= {"c": commands.coach, "g": commands.toggle_training, "#": self._client.toggle_count}
        keys |= {"t": commands.talk, "m": commands.mute, "pageup": commands.log}
        if now.settings and now.settings.maker == now.name:
            keys |= {"k": commands.kick}
        return keys if now.is_solo else keys | {"e": commands.leave}

    def _in_lobby(self, key: str) -> None:
        model, selected = self._model, self._model.selected
        if not (model.tables and selected):
            return
        if key in ("enter", "w"):
            self._commands.join(selected.name, watch=key == "w" or self._watch)
        place = model.tables.index(selected) + step_of(key)
        model.chosen_table = model.tables[max(0, min(place, len(model.tables) - 1))].name

    def _edit_bet(self, key: str, question: BetQuestion) -> None:
        model, usual = self._model, question.nearest(self._model.chosen_bet)
        if key == "enter" and model.typed_bet:  # The digits show that the question was seen.
            typed, model.typed_bet = model.typed_bet, ""
            model.chosen_bet = question.read(typed)
            self._answer(question, model.chosen_bet)
        elif key == "enter":
            self._window.guard.let_through(partial(self._answer, question, usual))
        elif key in _BET_STEPS:
            now = int(model.typed_bet) * DOLLAR if model.typed_bet.isdecimal() else usual
            model.chosen_bet, model.typed_bet = question.nearest(now + _BET_STEPS[key] * DOLLAR), ""
        elif key in ("backspace", "erase"):
            model.typed_bet = model.typed_bet[:-1] if key == "backspace" else ""
        elif len(key) == 1 and key in "0123456789.,-":  # So that 2.50 is refused, and not read as 250.
            model.typed_bet = (model.typed_bet + key)[:_LONGEST_BET]

    def _answer(self, question: Question, answer: int | str) -> None:
        self._window.guard.new_question()
        self._window.start(self._client.answer(question, answer))

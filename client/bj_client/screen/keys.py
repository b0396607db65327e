"""What each key means. It means that everywhere, or nothing."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bj_client.companion import read_bet
from bj_client.player.session import Session
from bj_client.player.wording import MOVE_KEYS
from bj_client.screen.commands import Commands
from bj_client.screen.dialogs import Page, step_of
from bj_client.screen.styled_text import BAD
from bj_client.screen.window import Window
from bj_game.errors import Refusal
from bj_game.money import DOLLAR
from bj_protocol.state import State

_ACTIONS = {key: move for move, key in MOVE_KEYS.items()} | {"o": "sit_out", "b": "rebuy"}
_BET_STEPS = {"up": 1, "down": -1, "right": 5, "left": -5}
_LONGEST_BET = 9


class Keys:
    """Sends each key to the dialog in front, the question being asked, or an command."""

    def __init__(self, window: Window, session: Session, commands: Commands) -> None:
        self._window = window
        self._model = window.model
        self._session = session
        self._commands = commands
        self._woken: State | None = None

    def press(self, key: str) -> None:
        """Take a key."""
        self._window.guard.see(key.lower())
        self._come_back_if_away()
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
        state = self._model.state
        if command := self._command_keys().get(key):
            command()
        elif key == "escape":  # What follows may be the rest of an unknown key's escape sequence.
            self._model.typed_bet = ""
            self._window.guard.new_question()
        elif not self._model.is_online or self._model.is_game_over:
            pass
        elif state is None:
            self._in_lobby(key)
        elif "bet" in state.actions and key != "o":
            self._edit_bet(key, state)
        else:
            self._answer(key, state)

    def _command_keys(self) -> dict[str, Callable[[], None]]:
        commands, model = self._commands, self._model
        keys = {"?": commands.help, "q": commands.quit, "v": commands.history, "l": commands.leaderboard}
        if model.state is None:
            return keys | {"a": commands.add_table}
        keys |= {"c": commands.coach, "g": commands.toggle_training, "#": commands.toggle_count, "pageup": commands.log}
        keys |= {"t": commands.talk, "m": commands.mute}
        if model.settings and model.settings.maker == model.name:
            keys |= {"k": commands.kick}
        return keys if model.options.solo else keys | {"e": commands.leave}

    def _in_lobby(self, key: str) -> None:
        model, selected = self._model, self._model.selected
        if not (model.tables and selected):
            return
        if key in ("enter", "w"):
            self._commands.join(selected.name, watch=key == "w" or model.options.watch)
        place = model.tables.index(selected) + step_of(key)
        model.chosen_table = model.tables[max(0, min(place, len(model.tables) - 1))].name

    def _edit_bet(self, key: str, state: State) -> None:
        model = self._model
        assert state.you is not None
        if key == "enter" and model.typed_bet:  # The digits show that the question was seen.
            typed, model.typed_bet = model.typed_bet, ""
            self._bet(read_bet(typed, state), state)
        elif key == "enter":
            self._window.guard.let_through(partial(self._bet, model.usual_bet, state))
        elif key in _BET_STEPS:
            now = int(model.typed_bet) * DOLLAR if model.typed_bet.isdecimal() else model.usual_bet
            amount = max(state.you.min_bet or 0, min(now + _BET_STEPS[key] * DOLLAR, state.you.max_bet or 0))
            model.last_bet, model.typed_bet = amount, ""
        elif key in ("backspace", "erase"):
            model.typed_bet = model.typed_bet[:-1] if key == "backspace" else ""
        elif len(key) == 1 and key in "0123456789.,-":  # So that 2.50 is refused, and not read as 250.
            model.typed_bet = (model.typed_bet + key)[:_LONGEST_BET]

    def _answer(self, key: str, state: State) -> None:
        if _ACTIONS.get(key) in state.actions:
            self._window.guard.let_through(partial(self._move, _ACTIONS[key], state))
        elif key in ("y", "n") and "insurance" in state.actions:
            self._window.guard.let_through(partial(self._move, "insure" if key == "y" else "decline", state))
        elif key == "enter" and state.you is None:
            self._window.guard.let_through(partial(self._commands.join, state.table.name, watch=False))

    def _bet(self, amount: int, state: State) -> None:
        self._model.last_bet = amount
        self._send(self._session.connection.bet(amount, state))

    def _move(self, move: str, state: State) -> None:
        connection = self._session.connection
        is_insurance = move in ("insure", "decline")
        self._send(connection.insurance(move == "insure", state) if is_insurance else connection.play(move, state))
        self._commands.review(state, move)

    def _send(self, request: Coroutine[Any, Any, State]) -> None:
        self._window.guard.new_question()
        self._window.start(request)

    def _come_back_if_away(self) -> None:
        state = self._model.state
        if state and state.my_seat and state.my_seat.away and state is not self._woken and self._model.is_online:
            self._woken = state
            self._window.start(self._session.connection.sit_in())

"""What each key means. It means that everywhere, or nothing."""

from collections.abc import Callable
from functools import partial

from bj_client.answers import MOVE_KEYS
from bj_client.player.questions import BetQuestion, Idle, InsuranceQuestion, Question
from bj_client.player.table_client import TableClient
from bj_client.screen.commands import Commands
from bj_client.screen.dialogs import Form, Page, Prompt, step_of
from bj_client.screen.styled_text import BAD
from bj_client.screen.window import Window
from bj_game.errors import Refusal

_ACTIONS = {key: move for move, key in MOVE_KEYS.items()} | {"o": "sit_out", "b": "rebuy"}
_OTHER_LAYOUT = "The keys are Latin letters: switch your keyboard's layout."


class Keys:
    """Sends each key to the dialog in front, the question being asked, or a command."""

    def __init__(self, window: Window, client: TableClient, commands: Commands, watch: bool) -> None:
        self._window, self._model = window, window.model
        self._client, self._now = client, client.now
        self._commands, self._watch = commands, watch
        self._last_key = ""

    def press(self, key: str) -> None:
        """Take a key."""
        self._window.guard.see(key.lower())
        self._window.start(self._client.come_back_if_away())
        dialog, last_two, self._last_key = self._model.dialog, self._last_key + key.lower(), key.lower()
        if len(key) == 1 and key.isalpha() and not key.isascii() and not isinstance(dialog, Prompt | Form):
            self._explain(_OTHER_LAYOUT)
        begins_bet = last_two in ("ma", "mi") and self._now.may_type_bet and not self._model.bet.typed
        if begins_bet and not isinstance(dialog, Prompt):
            self._window.close_dialog()  # That M began `max` or `min`, and was not meant to mute.
            self._model.bet.add(last_two)
        else:
            self._pass_on(key)

    def paste(self, text: str) -> None:
        """Take pasted text, which is never read as keys."""
        if isinstance(self._model.dialog, Prompt | Form):
            self._model.dialog.paste(text)
        elif self._now.may_type_bet:
            self._window.close_dialog()
            self._model.bet.add(text)
        else:
            self._explain("There is nowhere to paste that now.")

    def _pass_on(self, key: str) -> None:
        dialog = self._model.dialog
        self._window.press_in_dialog(key)
        # A page gives way to another command's key or a bet, though not to a move, since it hid the cards.
        gives_way = isinstance(dialog, Page) and (key.lower() in ("q", "t", "e") or key.isdecimal())
        try:
            if not dialog or gives_way:
                self._act_on(key.lower())
        except Refusal as refusal:
            self._window.guard.new_question()
            self._window.reply(refusal.message, BAD)

    def _act_on(self, key: str) -> None:
        question, state, bet = self._now.question, self._now.state, self._model.bet
        if key == "escape":
            bet.typed = ""
        elif bet.typed and key != "pageup":  # Once a bet is begun, letters are part of it: `1k`, `all`.
            self._edit_bet(key)
        elif command := self._command_keys().get(key):
            command()
        elif question is Idle.IN_LOBBY:
            self._in_lobby(key)
        elif question is Idle.NOT_STARTED and key == "s" and self._now.is_in_charge:
            self._window.start(self._client.start_tournament())
        elif question is Idle.WATCHING and state and (heat := state.table.heat):
            if step := {"left": -1, "right": 1}.get(key):
                self._window.start(self._client.watch_heat((heat.number + step - 1) % heat.heats + 1))
        elif question in (Idle.WATCHING, Idle.NOT_STARTED) and key == "enter" and state and not state.you:
            self._window.guard.let_through(partial(self._commands.join, state.table.name, watch=False))
        else:
            self._play(key, question)

    def _play(self, key: str, question: Question | Idle) -> None:
        may_begin_bet = key.isdecimal() or key in ("$", ".", "-", ",", "a", "h")
        if isinstance(question, Question) and _ACTIONS.get(key) in question.state.actions:
            self._window.guard.let_through(partial(self._answer, question, _ACTIONS[key]))
        elif isinstance(question, InsuranceQuestion) and key in ("y", "n"):
            self._window.guard.let_through(partial(self._answer, question, "insure" if key == "y" else "decline"))
        elif isinstance(question, BetQuestion) or (may_begin_bet and self._now.may_type_bet):
            self._edit_bet(key)
        elif key.isdecimal():
            self._explain("You cannot bet now.")
        elif key in _ACTIONS:
            self._window.guard.let_through(partial(self._explain, f"You cannot {_ACTIONS[key].replace('_', ' ')} now."))

    def _command_keys(self) -> dict[str, Callable[[], None]]:
        commands, now = self._commands, self._now
        keys = {"?": commands.help, "q": commands.quit, "v": commands.history, "l": commands.leaderboard}
        keys |= {"!": commands.host}
        if now.state is None:
            return keys | {"a": commands.add_table, "n": commands.add_tournament}
        return keys | {
            "c": commands.coach,
            "=": commands.chart,
            "g": commands.toggle_training,
            "#": self._client.toggle_count,
            "t": commands.talk,
            "m": commands.mute,
            "k": commands.kick,
            "pageup": commands.log,
            "e": partial(self._explain, "Solo play has no lobby. Q quits.") if now.is_solo else commands.leave,
        }

    def _explain(self, why_not: str) -> None:
        if (BAD, why_not) not in list(self._model.log)[-1:]:
            self._window.say(why_not, BAD)

    def _in_lobby(self, key: str) -> None:
        model, selected = self._model, self._model.selected
        if not (model.tables and selected):
            return
        if key in ("enter", "w"):
            self._commands.join(selected.name, watch=key == "w" or self._watch)
        place = model.tables.index(selected) + step_of(key)
        model.chosen_table = model.tables[max(0, min(place, len(model.tables) - 1))].name

    def _edit_bet(self, key: str) -> None:
        question, bet = self._now.question, self._model.bet
        asked = question if isinstance(question, BetQuestion) else None
        if key != "enter":
            bet.edit(key, asked)
        elif not asked:
            self._explain("Betting is not open yet. Press Enter again when it is.")
        elif bet.typed:  # The text shows that the question was seen.
            self._answer(asked, bet.take(asked))
        else:
            self._window.guard.let_through(partial(self._answer, asked, bet.take(asked)))

    def _answer(self, question: Question, answer: int | str) -> None:
        self._window.guard.new_question()
        self._window.start(self._client.answer(question, answer))

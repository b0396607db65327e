"""The plain dialogue for a screen reader: only what concerns the player, in words, and each thing once."""

import asyncio

from bj_client.plain import lines
from bj_client.plain.front_end import PlainFrontEnd
from bj_client.player.narration import News, is_settlement
from bj_client.player.questions import Question, decision_of
from bj_client.player.table_state import TableState
from bj_client.player.wording import card_in_words
from bj_game.text import count_of
from bj_protocol.state import State

_SECONDS_OF_WARNING = 5


class ReaderFrontEnd(PlainFrontEnd):
    """It notes no settlement for the dialogue, which therefore never asks `Again?`."""

    repeats_questions = False

    def __init__(self, now: TableState, deck: str | None, watch: bool) -> None:
        super().__init__(now, deck, watch)
        self.write_card = card_in_words
        self._timed: tuple[str, int] | None = None

    def tell(self, news: News) -> None:
        """Print news, but a player hears of other seats only from `/table`, and of a proof only if it falls short."""
        is_seated = self._now.state is not None and self._now.state.you is not None
        if news.kind != "proved" and not (news.kind == "others" and is_seated):
            super().tell(news)

    def show_state(self, state: State, before: State | None) -> None:
        """Print the player's own result, and say when a clock starts for them."""
        self.say(*lines.heat_lines(state, before))
        if is_settlement(state):
            self.say(*lines.settlement(state, False, self.write_card, tells_others=state.you is None))
        question, seconds = self._now.question, state.table.seconds_left
        if isinstance(question, Question) and seconds and self._timed != decision_of(state):
            self._timed = decision_of(state)
            self.say(f"The clock is running: {count_of(round(seconds), 'second')}.")
            if seconds > _SECONDS_OF_WARNING:
                asyncio.get_running_loop().call_later(seconds - _SECONDS_OF_WARNING, self._warn, question)

    def _warn(self, question: Question) -> None:
        if self._now.is_open(question) and isinstance(self._now.question, Question):
            self.say(f"{_SECONDS_OF_WARNING} seconds left.")

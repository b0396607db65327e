"""The questions of the plain dialogue, from the lobby to `Again?`."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bj_client.answers import HIT_OR_STAY, YES_OR_NO
from bj_client.coach.advice import count_line
from bj_client.net.connection import ConnectionLost
from bj_client.plain import lines
from bj_client.plain.commands import Commands, is_command
from bj_client.plain.console import Console, Withdrawn
from bj_client.player.asker import Quit
from bj_client.player.lobby import usual_table
from bj_client.player.questions import BetQuestion, Idle, InsuranceQuestion, MoveQuestion, Question
from bj_client.player.table_client import TableClient
from bj_game.cards import parse_cards
from bj_game.errors import Refusal
from bj_game.money import dollars
from bj_protocol.state import State

IsOpen = Callable[[], bool]
_Answer = TypeVar("_Answer")

_SECONDS_BEFORE_A_RETRY = 2
_TEST_CASE = "2D 2H 3C 7D 5C 9D 10H 2C 4D 3S 4H 11D"


class Dialogue:
    """Puts one question after another until `Quit`. A state in `settled` is a round to ask `Again?` about."""

    def __init__(
        self, client: TableClient, console: Console, settled: list[State], deck: str | None, watch: bool
    ) -> None:
        self._client, self._now, self._console = client, client.now, console
        self._settled, self._watch = settled, watch
        self._test_case = _TEST_CASE if deck is None else deck
        self._commands = Commands(client, console)

    async def run(self) -> None:
        """Play."""
        while True:
            await self._console.wait(lambda: self._client.is_caught_up)
            try:
                await self._next_question()
            except Refusal as refusal:
                self._console.say(refusal.message)
            except Withdrawn:
                pass
            except ConnectionLost as lost:
                if not lost.may_retry:
                    raise

    async def _next_question(self) -> None:
        question = self._now.question
        if question is Idle.IN_LOBBY:
            await self._choose_table()
        elif self._settled:
            await self._ask_again(self._settled.pop())
        elif question is Idle.GAME_OVER:
            raise Quit
        elif question is Idle.OUT_OF_MONEY:
            self._console.say("You cannot afford this table.")
            await self._unprompted(self._client.leave())
        elif question is Idle.WATCHING:
            await self._ask("", lambda: self._now.question is Idle.WATCHING)
            self._console.say("You are watching. Type /say TEXT, /join TABLE or /help.")
        elif isinstance(question, Idle):
            await self._idle()
        else:
            await self._put(question)

    async def _put(self, question: Question) -> None:
        after = await self._client.answer(question, await self._answer_to(question))
        all_bet_at_once = not (self._now.is_solo or after.table.heat)
        if isinstance(question, BetQuestion) and after.table.phase == "betting" and all_bet_at_once:
            self._console.say("Waiting for the others to bet.")

    async def _answer_to(self, question: Question) -> int | str:
        is_open = partial(self._now.is_open, question)
        if isinstance(question, BetQuestion):
            return await self._ask_bet(question, is_open)
        if isinstance(question, MoveQuestion):
            return await self._ask_move(question, is_open)
        if isinstance(question, InsuranceQuestion):
            self._console.say(
                *lines.hands_in_play(question.state, self._console.write_card), lines.score_line(question.hand, 0)
            )
            return "insure" if await self._ask_yes(f"> Insurance for {dollars(question.cost)}?", is_open) else "decline"
        if not await self._ask_yes("You are out of chips. Rebuy?", is_open):
            raise Quit
        return "rebuy"

    async def _choose_table(self) -> None:
        tables = await self._unprompted(self._client.list_tables())
        usual = usual_table(tables)
        self._console.say(*lines.lobby_lines(tables))
        question = f"Table (Enter for {usual.name}) : " if usual else "Table (or /create NAME) : "
        answer = (await self._ask(question, lambda: self._now.settings is None)).strip()
        by_number = {str(number): table.name for number, table in enumerate(tables, 1)}
        by_name = {table.name.lower(): table.name for table in tables}
        name = by_name.get(answer.lower()) or by_number.get(answer) or answer or (usual.name if usual else "")
        await self._client.join(name, self._watch)

    async def _unprompted(self, request: Awaitable[_Answer]) -> _Answer:
        """Make a request that no typed line stands before, so that a refusal is not retried at once."""
        try:
            return await request
        except Refusal as refusal:
            self._console.say(refusal.message)
            await asyncio.sleep(_SECONDS_BEFORE_A_RETRY)
            raise Withdrawn from None

    async def _ask_again(self, settled: State) -> None:
        settings, seat, bank = self._now.settings, settled.my_seat, settled.table.dealer.cash
        assert settings is not None
        bank_holds = bank is None or bank >= settings.rules.natural_win(settings.min_bet)
        if seat and seat.cash >= settings.min_bet and bank_holds and not settings.tournament:
            with suppress(Withdrawn):
                if not await self._ask_yes("> Again?", lambda: self._now.settings == settings):
                    raise Quit

    async def _ask_bet(self, question: BetQuestion, is_open: IsOpen) -> int:
        largest = [] if self._now.is_handout else [f"Largest bet: {dollars(question.most)}"]
        self._console.say(*self._count(question), *largest, f"Player: {dollars(question.cash)}")
        while not (amount := self._read_bet((await self._ask("Pay for this round : ", is_open)).strip())):
            pass
        if self._now.is_handout:
            self._console.say("")
            if await self._ask_yes("Test case?", is_open):
                await self._client.stack_deck([card.short for card in parse_cards(self._test_case)])
        return amount

    def _read_bet(self, typed: str) -> int | None:
        question, last = self._now.question, self._now.last_bet  # The bank may have shrunk since it was first put.
        assert isinstance(question, BetQuestion)
        try:
            return question.read(dollars(last) if last and not typed else typed)
        except Refusal as refusal:
            reason = (
                refusal.message
                if typed or last
                else "Type a bet in whole dollars, such as 5, or all, max, half or min."
            )
            self._console.say(reason, f"Largest bet: {dollars(question.most)}")
            return None

    async def _ask_move(self, question: MoveQuestion, is_open: IsOpen) -> str:
        table = [*lines.hands_in_play(question.state, self._console.write_card), *self._count(question)]
        table = ["", *table] if self._now.is_handout else [*table, lines.score_line(question.hand, question.index)]
        self._console.say(*table)
        settings = self._now.settings
        if "hit" not in question.moves or (settings and (settings.rules.double != "never" or settings.rules.surrender)):
            return await self._ask_listed(question, is_open)
        if "split" in question.moves:
            if await self._ask_yes("Split ?", is_open):
                return "split"
            self._console.say(*table)
        return "hit" if await self._ask_yes(lines.draw_question(question.index), is_open, HIT_OR_STAY) else "stand"

    async def _ask_listed(self, question: MoveQuestion, is_open: IsOpen) -> str:
        asked = lines.move_question(question.moves, question.index)
        while not (move := lines.read_move(await self._ask(asked, is_open), question.moves)):
            self._console.say(lines.not_a_move(question.moves))
        return move

    async def _ask_yes(self, question: str, is_open: IsOpen, words: Mapping[str, bool] = YES_OR_NO) -> bool:
        return await self._console.confirm(question, lambda asked: self._ask(asked, is_open), words)

    async def _ask(self, question: str, is_open: IsOpen) -> str:
        """Return the answer to a question, carrying out any commands on the way."""
        while True:
            line = await self._console.ask(question, is_open=is_open)
            await self._client.come_back_if_away()
            if not is_open():
                raise Withdrawn
            if not is_command(line):
                return line
            await self._commands.run(line)

    async def _idle(self) -> None:
        """Wait for the next state. A script's lines wait too, except chat; a person's are never saved up."""
        console, state, question = self._console, self._now.state, self._now.question
        is_live = console.is_interactive and not self._now.is_solo
        goes_ahead = "/" if question is Idle.NOT_STARTED else "/say "

        def has_line() -> bool:
            return bool(console.typed) and (is_live or console.typed[0].startswith(goes_ahead))

        await console.wait(lambda: self._now.state is not state or self._now.question is not question or has_line())
        if self._now.state is state and has_line():
            await self._client.come_back_if_away()
            if is_command(line := console.take_line()):
                await self._commands.run(line)
            else:
                console.say("It is not your turn. Type /say TEXT to talk, or /help.")

    def _count(self, question: Question) -> list[str]:
        return [f"{count_line(question.state)}."] if self._now.is_counting else []

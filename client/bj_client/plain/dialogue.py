"""The questions of the plain dialogue, from the lobby to `Again?`."""

from collections.abc import Callable
from contextlib import suppress

from bj_client.coach.advice import advise, count_line
from bj_client.companion import is_out_of_money, read_bet, usual_table
from bj_client.net.connection import ConnectionLost
from bj_client.options import Quit
from bj_client.plain import lines
from bj_client.plain.commands import Commands, is_command
from bj_client.plain.console import Console, Withdrawn
from bj_client.plain.reporter import Reporter
from bj_client.player.session import Session
from bj_client.player.wording import MOVE_KEYS
from bj_game.errors import Refusal
from bj_game.money import dollars
from bj_protocol.settings import Settings
from bj_protocol.state import State

IsOpen = Callable[[], bool]


class Dialogue:
    """Puts one question after another until the player quits or the game is over, which raises `Quit`."""

    def __init__(self, session: Session, console: Console, reporter: Reporter, commands: Commands) -> None:
        self._session = session
        self._console = console
        self._reporter = reporter
        self._commands = commands
        self._last_bet: int | None = None

    async def run(self) -> None:
        """Play."""
        session, options = self._session, self._session.options
        if table := options.table or session.held_table:
            await session.join_asking(table, options.watch, self._console)
        while True:
            await self._console.wait(self._reporter.is_caught_up)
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
        state, settings = self._reporter.state, self._reporter.settings
        if not (state and settings):
            await self._choose_table()
        elif settled := self._reporter.own_settlement:
            await self._ask_again(settled, settings)
        elif is_out_of_money(state, settings):
            self._console.say(
                "You are out of money." if self._session.options.solo else "You cannot afford this table."
            )
            raise Quit
        elif state.table.phase == "closed" and self._session.options.solo:
            raise Quit
        elif state.you is None:
            await self._ask("", lambda: self._is_at(settings) and self._is_watching())
            self._console.say("You are watching. Type /say TEXT, /join TABLE or /help.")
        else:
            await self._answer(state, settings)

    async def _answer(self, state: State, settings: Settings) -> None:
        connection, is_open = self._session.connection, self._while_asked(state)
        if "bet" in state.actions:
            await self._ask_bet(state, settings, is_open)
        elif "rebuy" in state.actions:
            if not await self._ask_yes("You are out of chips. Rebuy?", is_open):
                raise Quit
            await connection.play("rebuy", state)
        elif "insurance" in state.actions and state.you and state.my_seat:
            self._console.say(*lines.hands_in_play(state), lines.score_line(state.you.hands[0], 0))
            take = await self._ask_yes(f"> Insurance for {dollars(state.my_seat.bet // 2)}?", is_open)
            await self._review(state, settings, "insure" if take else "decline")
            await connection.insurance(take, state)
        elif state.hand and "stand" in state.actions:
            move = await self._ask_move(state, settings, is_open)
            await self._review(state, settings, move)
            await connection.play(move, state)
        else:
            await self._idle(state)

    async def _choose_table(self) -> None:
        session = self._session
        tables = await session.connection.list_tables()
        usual = usual_table(tables)
        self._console.say(*lines.lobby_lines(tables))
        question = f"Table (Enter for {usual.name}) : " if usual else "Table (or /create NAME) : "
        answer = (await self._ask(question, lambda: self._reporter.settings is None)).strip()
        by_number = {str(number): table.name for number, table in enumerate(tables, 1)}
        by_name = {table.name.lower(): table.name for table in tables}
        name = by_name.get(answer.lower()) or by_number.get(answer) or answer or (usual.name if usual else "")
        await session.join_asking(name, session.options.watch, self._console)

    async def _ask_again(self, settled: State, settings: Settings) -> None:
        self._reporter.own_settlement = None
        seat, bank = settled.my_seat, settled.table.dealer.cash
        bank_holds = bank is None or bank >= settings.rules.natural_win(settings.min_bet)
        if seat and seat.cash >= settings.min_bet and bank_holds:
            with suppress(Withdrawn):
                if not await self._ask_yes("> Again?", lambda: self._is_at(settings)):
                    raise Quit

    async def _ask_bet(self, state: State, settings: Settings, is_open: IsOpen) -> None:
        assert state.you is not None
        assert state.my_seat is not None
        options, connection = self._session.options, self._session.connection
        self._console.say(*self._count(state), f"Player: {dollars(state.my_seat.cash)}")
        amount = None
        while amount is None:
            amount = await self._read_bet(self._reporter.state or state, is_open)
        if options.offers_test_case(settings.rules.preset) and await self._ask_yes("Test case?", is_open):
            await connection.stack_deck(options.cards_to_stack())
        after = await connection.bet(amount, state)
        self._last_bet = amount
        if after.table.phase == "betting" and not options.solo:
            self._console.say("Waiting for the others to bet.")

    async def _read_bet(self, state: State, is_open: IsOpen) -> int | None:
        self._console.say(f"Largest bet: {dollars((state.you and state.you.max_bet) or 0)}")
        answer = (await self._ask("Pay for this round : ", is_open)).strip()
        try:
            return read_bet(dollars(self._last_bet) if self._last_bet and not answer else answer, state)
        except Refusal as refusal:
            self._console.say(
                refusal.message if answer or self._last_bet else "Type a bet in whole dollars, such as 5."
            )
            return None

    async def _ask_move(self, state: State, settings: Settings, is_open: IsOpen) -> str:
        assert state.hand is not None
        index = state.table.turn.hand if state.table.turn else 0
        score = lines.score_line(state.hand, index)
        self._console.say(*lines.hands_in_play(state), *self._count(state), score)
        if settings.rules.double != "never" or settings.rules.surrender:
            return await self._ask_listed([move for move in MOVE_KEYS if move in state.actions], index, is_open)
        if "split" in state.actions:
            if await self._ask_yes("Split ?", is_open):
                return "split"
            self._console.say(score)
        return "hit" if await self._ask_yes(lines.draw_question(index), is_open) else "stand"

    async def _ask_listed(self, moves: list[str], index: int, is_open: IsOpen) -> str:
        by_answer = {answer: move for move in moves for answer in (move, MOVE_KEYS[move])}
        while (
            answer := (await self._ask(lines.move_question(moves, index), is_open)).strip().lower()
        ) not in by_answer:
            self._console.say(f"That is not one of your moves. Type a letter or a word: {', '.join(moves)}.")
        return by_answer[answer]

    async def _ask_yes(self, question: str, is_open: IsOpen) -> bool:
        return await self._console.confirm(question, lambda asked: self._ask(asked, is_open))

    async def _ask(self, question: str, is_open: IsOpen) -> str:
        """Return the answer to a question, carrying out any commands on the way."""
        while True:
            line = await self._console.ask(question, is_open=is_open)
            await self._come_back_if_away()
            if not is_command(line):
                return line
            await self._commands.run(line)

    async def _idle(self, state: State) -> None:
        """Wait for the next state. A script's lines wait too, except chat; a person's are never saved up."""
        console = self._console
        is_live = console.is_interactive and not self._session.options.solo

        def has_line() -> bool:
            return bool(console.typed) and (is_live or console.typed[0].startswith("/say "))

        await console.wait(lambda: self._reporter.state is not state or has_line())
        if self._reporter.state is state:
            await self._come_back_if_away()
            if is_command(line := console.take_line()):
                await self._commands.run(line)
            else:
                console.say("It is not your turn. Type /say TEXT to talk, or /help.")

    async def _come_back_if_away(self) -> None:
        state = self._reporter.state
        if state and state.my_seat and state.my_seat.away and self._session.is_online:
            await self._session.connection.sit_in()

    async def _review(self, state: State, settings: Settings, move: str) -> None:
        advice = await advise(state, settings.rules) if self._session.options.train else None
        if advice and (review := advice.review(move)):
            self._console.say(review)

    def _count(self, state: State) -> list[str]:
        return [f"{count_line(state)}."] if self._session.options.count else []

    def _while_asked(self, asked: State) -> IsOpen:
        connection, decision = self._session.connection, asked.you and asked.you.decision

        def is_open() -> bool:
            now, session = self._reporter.state, self._session
            is_same_line = session.is_online and session.connection is connection
            return is_same_line and bool(now and now.you and now.you.decision == decision)

        return is_open

    def _is_at(self, settings: Settings) -> bool:
        return self._reporter.settings == settings

    def _is_watching(self) -> bool:
        return self._reporter.state is not None and self._reporter.state.you is None

"""`bj-client --drill`: one question after another, each with its answer at once."""

import re
from random import Random

from bj_client.learner.drills import Hand, HandDrill, counts, missed_hands, two_card_hands
from bj_client.learner.lesson import lesson_from
from bj_client.plain import lines
from bj_client.plain.console import Console
from bj_client.player.asker import Quit, until_quit
from bj_client.player.wording import CardWriter, write_cards
from bj_client.proof.history import own_file, read_rounds
from bj_game.rules import Rules
from bj_protocol.command_line import Failure

_HI_LO = "Hi-Lo: 2 to 6 count +1, 7 to 9 nothing, and tens and aces -1. The true count is that per deck left."


class Drill(Console):
    """A drill at the console."""

    def __init__(self, rules: Rules, write_card: CardWriter) -> None:
        super().__init__()
        self._rules, self._write = rules, write_card
        self._asked = self._right = 0

    async def run(self, kind: str) -> list[str]:
        """Drill until the player quits, and return their score."""
        with until_quit():
            await (self._drill_count() if kind == "count" else self._drill_hands(self._hands(kind)))
        return [f"{self._right} of {self._asked} right."]

    def _hands(self, kind: str) -> list[Hand]:
        if kind != "mistakes":
            return two_card_hands(kind, self._rules)
        mistakes = lesson_from(read_rounds(own_file())).mistakes if own_file().exists() else []
        if not (hands := missed_hands(mistakes, self._rules)):
            raise Failure("Your rounds have no mistakes to drill under these rules. Play some, or use --drill alone.")
        return hands

    async def _drill_hands(self, hands: list[Hand]) -> None:
        drill = HandDrill(hands, self._rules, Random())
        self.say("Give the chart's move for each hand. Type quit to stop.")
        while True:
            hand, moves = drill.next_hand()
            dealer = write_cards([None, hand[1]], self._write)
            self.say("", f"> Dealer : {dealer}", f"> Player : {write_cards(hand[0], self._write)}")
            while not (move := lines.read_move(await self._answer(lines.move_question(moves, 0)), moves)):
                self.say(lines.not_a_move(moves))
            right = drill.mark(hand, move)
            self._mark(move == right, f"the chart says {right}")

    async def _drill_count(self) -> None:
        self.say(_HI_LO, "Type quit to stop.")
        for count in counts(self._rules.decks, Random()):
            cards = write_cards([card.short for card in count.cards], self._write)
            self.say("", *["A fresh shoe: the count is 0."] * count.is_new_shoe, f"> Cards : {cards}")
            self._mark(await self._number("Running count? ") == count.running, f"it is {count.running:+d}")
            answer = await self._number(f"Decks left: {count.decks_left:g}. True count, as a whole number? ")
            self._mark(count.is_true_count(answer), f"it is {count.running / count.decks_left:+.1f}")

    async def _number(self, question: str) -> int:
        while not re.fullmatch(r"[+-]?\d{1,4}", typed := (await self._answer(question)).replace("\u2212", "-")):
            self.say("Type a whole number, such as 3, 0 or -2.")
        return int(typed)

    async def _answer(self, question: str) -> str:
        if (typed := (await self.ask(question)).strip().lower()) in ("q", "quit", "/quit"):
            raise Quit
        return typed

    def _mark(self, is_right: bool, correction: str) -> None:
        self._asked, self._right = self._asked + 1, self._right + is_right
        self.say(f"{'Right' if is_right else f'No: {correction}'}. ({self._right} of {self._asked})")

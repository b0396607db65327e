"""What the player asked for on the command line, and how any front end talks to them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from bj_client.net.address import THIS_MACHINE
from bj_game.cards import parse_cards

_TEST_CASE = "2D 2H 3C 7D 5C 9D 10H 2C 4D 3S 4H 11D"


@dataclass
class Options:
    """The flags of `bj-client`. Money is in cents."""

    address: str = THIS_MACHINE
    name: str | None = None
    table: str | None = None
    watch: bool = False
    plain: bool = False
    history: Path | None = None
    password: str | None = field(default=None, repr=False)
    table_password: str | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)
    show_token: bool = False
    trust: Path | None = None
    train: bool = False
    count: bool = False
    no_bell: bool = False
    solo: bool = False
    rules: str | None = None
    set: list[str] = field(default_factory=list)
    cash: int | None = None
    dealer_cash: int | None = None
    deck: str | None = None
    bots: int = 0

    def offers_test_case(self, preset: str) -> bool:
        """Tell whether the dialogue offers to stack the deck before each round."""
        return self.solo and self.plain and preset == "five-card"

    def cards_to_stack(self) -> list[str]:
        """Return the cards of `--deck`, or of the classroom's test case."""
        return [card.short for card in parse_cards(_TEST_CASE if self.deck is None else self.deck)]


class Quit(Exception):
    """The player wants to stop, or their input has ended."""


class Asker(Protocol):
    """A front end, as far as signing in needs one."""

    is_interactive: bool

    def say(self, line: str) -> None:
        """Show a line."""

    async def ask(self, question: str, secret: bool = False) -> str:
        """Return the answer to a question, or raise `Quit`."""

    async def confirm(self, question: str) -> bool:
        """Return whether the answer is yes."""

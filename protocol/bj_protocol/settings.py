"""A table's settings: as a host or player asks for them, and as everyone is shown them."""

import re
from typing import Annotated, Any, TypedDict

from pydantic import AfterValidator, Field

from bj_game.errors import Refusal
from bj_game.money import DOLLAR, MAX_BET, MAX_CASH, dollars
from bj_game.rules import Rules, resolve_rules
from bj_game.text import quote
from bj_protocol.model import Strict, Tolerant, in_schema

MAX_SEATS = 7
_TABLE_NAME = "[A-Za-z0-9_-]{1,32}"
_TOURNAMENT_BETS = {"min_bet": 10 * DOLLAR, "max_bet": 500 * DOLLAR}
MONEY_SETTINGS = ("chips", "min_bet", "max_bet", "dealer_cash", "practice_cash")


def _whole_dollars(most: int) -> AfterValidator:
    def check(cents: int) -> int:
        if cents % DOLLAR or not DOLLAR <= cents <= most:
            raise ValueError(f"it should be whole dollars, from $1 to {dollars(most)}")
        return cents

    return AfterValidator(check)


def whole_dollars_in_schema(most: int) -> Any:
    """State in the JSON Schema that a field is cents, in whole dollars up to `most`."""
    return in_schema(description="Cents.", minimum=DOLLAR, maximum=most, multipleOf=DOLLAR)


Bet = Annotated[int, _whole_dollars(MAX_BET), whole_dollars_in_schema(MAX_BET)]
Cash = Annotated[int, _whole_dollars(MAX_CASH), whole_dollars_in_schema(MAX_CASH)]
TableName = Annotated[str, in_schema(pattern=f"^{_TABLE_NAME}$")]


class TournamentSettings(Tolerant):
    """A tournament's own settings: each player's chips in a heat, its rounds, and how many go on from it."""

    chips: int
    rounds: int
    advance: int


class TournamentSpec(Strict):
    """A tournament's own settings, as they are asked for."""

    chips: Cash = 1000 * DOLLAR
    rounds: int = Field(14, ge=1, le=100)
    advance: int = Field(2, ge=1, le=MAX_SEATS - 1)


class Settings(Tolerant):
    """A table's settings as they are sent: every rule spelled out, and no password."""

    name: str
    rules: Rules
    seats: int
    min_bet: int
    max_bet: int
    dealer_cash: int | None
    bet_seconds: float
    turn_seconds: float
    pace: float
    practice_cash: int | None
    has_password: bool = False
    tournament: TournamentSettings | None = None
    maker: str | None = Field(None, description="The player who made the table; null if the host did.")


class TableKeywords(TypedDict, total=False):
    """`TableSpec` as the keywords of a call, for editors to offer."""

    rules: str | dict[str, Any]
    seats: int
    min_bet: int
    max_bet: int
    dealer_cash: int | None
    bet_seconds: float
    turn_seconds: float
    pace: float
    practice_cash: int | None
    password: str | None
    tournament: dict[str, int] | None


class TableSpec(Strict):
    """The settings that a table is asked for with, in the config or in `create_table`."""

    name: TableName
    rules: str | dict[str, Any] = Field("casino", description="A preset, or {preset, FIELD: VALUE, ...}.")
    seats: int = Field(MAX_SEATS, ge=1, le=MAX_SEATS)
    min_bet: Bet = DOLLAR
    max_bet: Bet = MAX_BET
    dealer_cash: Cash | None = None
    bet_seconds: float = Field(15, ge=0, le=600)
    turn_seconds: float = Field(30, ge=0, le=600)
    pace: float = Field(0.6, ge=0, le=5)
    practice_cash: Cash | None = None
    password: str | None = Field(None, max_length=128, repr=False)
    tournament: TournamentSpec | None = None

    def resolve(self, maker: str | None = None) -> Settings:
        """Spell the settings out, or refuse those that contradict each other."""
        rules = resolve_rules(self.rules)
        usual = {key: cents for key, cents in _TOURNAMENT_BETS.items() if key not in self.model_fields_set}
        spec = self.model_copy(update=usual) if self.tournament else self
        if fault := spec._fault(rules) or spec._tournament_fault():
            raise Refusal("bad_settings", fault)
        plain = spec.model_dump(exclude={"rules", "password"})
        return Settings(**plain, rules=rules, has_password=bool(self.password), maker=maker)

    def _fault(self, rules: Rules) -> str | None:
        if not re.fullmatch(_TABLE_NAME, self.name):
            return f"A table's name is 1 to 32 letters, digits, '-' or '_': not {quote(self.name)}."
        if self.min_bet > self.max_bet:
            return f"min_bet ({dollars(self.min_bet)}) is above max_bet ({dollars(self.max_bet)})."
        if self.practice_cash is not None and self.practice_cash < self.min_bet:
            return f"practice_cash is below min_bet ({dollars(self.min_bet)}), so nobody could bet."
        needed = rules.natural_win(self.min_bet)
        if self.dealer_cash is not None and self.dealer_cash < needed:
            return f"dealer_cash is below the {dollars(needed)} that a min_bet can win."
        return None

    def _tournament_fault(self) -> str | None:
        if not self.tournament:
            return None
        if self.seats < 2:
            return "A tournament needs at least 2 seats."
        if not (self.bet_seconds and self.turn_seconds):
            return "A tournament needs both clocks, or one player could stall it."
        if self.dealer_cash or self.practice_cash:
            return "A tournament has its own chips, so it takes no dealer_cash and no practice_cash."
        return (
            f"The tournament's chips are below min_bet ({dollars(self.min_bet)})."
            if self.tournament.chips < self.min_bet
            else None
        )

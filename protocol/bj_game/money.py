"""Play money: whole cents inside, dollars wherever people read or type it."""

import re
from dataclasses import dataclass
from decimal import Decimal

from bj_game.errors import Refusal
from bj_game.text import quote

DOLLAR = 100
STARTING_CASH = 100 * DOLLAR
MAX_BET = 1_000_000 * DOLLAR
MAX_CASH = 1_000_000_000 * DOLLAR

_AMOUNT = re.compile(r"(-?)\$?\s*(-?)((?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{0,6})?|\.\d{1,6})")


def dollars(cents: int) -> str:
    """Write cents as `$1,000`, `$7.50` or `-$5`."""
    whole, part = divmod(abs(cents), DOLLAR)
    return f"{'-' if cents < 0 else ''}${whole:,}" + (f".{part:02}" if part else "")


def signed(cents: int) -> str:
    """Write a gain or a loss as `+$5` or `-$5`."""
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)


def parse_dollars(typed: object) -> int:
    """Read whole dollars above zero, such as `5`, `$5`, `1,000` or `500.00`, and return cents."""
    match = _AMOUNT.fullmatch(str(typed).strip())
    if not match:
        raise Refusal("bad_amount", f"{quote(typed)} is not an amount of dollars, such as 5 or $25.")
    amount = Decimal(match[3].replace(",", ""))
    if match[1] or match[2] or not amount:
        raise Refusal("bad_amount", f"{quote(typed)} is too little: the amount must be $1 or more.")
    if amount % 1:
        raise Refusal("bad_amount", f"{quote(typed)} has cents: the amount must be whole dollars.")
    if amount * DOLLAR > MAX_CASH:
        raise Refusal("bad_amount", f"{quote(typed)} is too much: the most is {dollars(MAX_CASH)}.")
    return int(amount) * DOLLAR


@dataclass(frozen=True, slots=True)
class Stakes:
    """A table's money, in cents. A rebuy tops a player up to `rebuy_to`; 0 allows none."""

    min_bet: int = DOLLAR
    max_bet: int = MAX_BET
    dealer_cash: int | None = None
    rebuy_to: int = 0

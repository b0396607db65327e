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

_AMOUNT = re.compile(r"(-?)\$?\s*(-?)((?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{0,6})?|\.\d{1,6})\s?([kK]?)")
_POINT_OR_THOUSANDS = re.compile(r"\$?\s*(\d{1,3})\.\d{3}\s?[kK]?")
# The Arabic and the full-width signs that come with those scripts' digits.
_OTHER_SIGNS = str.maketrans("\u066b\u066c\uff0e\uff0c\uff04\uff4b\uff2b", ".,.,$kK")


def dollars(cents: int) -> str:
    """Write cents as `$1,000`, `$7.50` or `-$5`."""
    whole, part = divmod(abs(cents), DOLLAR)
    return f"{'-' if cents < 0 else ''}${whole:,}" + (f".{part:02}" if part else "")


def signed(cents: int) -> str:
    """Write a gain or a loss as `+$5` or `-$5`."""
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)


def is_ambiguous(typed: object) -> bool:
    """Tell whether an amount is like `1.000`, which is one to some people and a thousand to others."""
    match = _POINT_OR_THOUSANDS.fullmatch(str(typed).strip().translate(_OTHER_SIGNS))
    return match is not None and int(match[1]) > 0


def parse_dollars(typed: object, *, point_is_decimal: bool = False) -> int:
    """Read whole dollars above zero, such as `5`, `$5`, `1,000` or `2.5k`, in any script's digits, and return cents."""
    match = _AMOUNT.fullmatch(str(typed).strip().translate(_OTHER_SIGNS))
    if not match:
        raise Refusal("bad_amount", f"{quote(typed)} is not an amount of dollars, such as 5, $25 or 1k.")
    if is_ambiguous(typed) and not point_is_decimal:
        raise Refusal(
            "bad_amount", f"{quote(typed)} is ambiguous: the point could mark thousands. Write it like 1 or 1000."
        )
    amount = Decimal(match[3].replace(",", "")) * (1000 if match[4] else 1)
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


def read_bet(typed: str, cash: int, least: int, most: int) -> int:
    """Read an amount, `all`, `max`, `half` or `min` as a bet in cents, or refuse it with the reason."""
    words = {"all": cash, "half": cash // 2, "max": most, "min": least}
    word = typed.strip().lower()
    amount = words[word] // DOLLAR * DOLLAR if word in words else parse_dollars(typed)
    if amount > cash:
        raise Refusal("bad_amount", f"You cannot bet more than the {dollars(cash)} that you have.")
    if amount > most:
        raise Refusal("bad_amount", f"The largest bet that the table can take now is {dollars(most)} (max).")
    if amount < least:
        raise Refusal("bad_amount", f"The smallest bet here is {dollars(least)} (min).")
    return amount

"""A rule set is data: eighteen fields, three presets, and the checks on what a table overrides."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from bj_game.errors import ErrorCode, Refusal
from bj_game.text import quote, unknown
from bj_game.vocabulary import Open

MOST_DECKS = 8
MOST_SPLITS = 3

DealerPolicy = Literal["stand-17", "hit-soft-17", "chase", "smart", "chase-smart"]
NaturalPays = Literal["3:2", "6:5", "1:1", "none"]
DealerNatural = Literal["peek", "wins", "plain"]
DoubleRule = Literal["any", "9-11", "10-11", "never"]


class Rules(BaseModel):
    """Every rule of a table, spelled out. `resolve_rules` checks them; a reader takes a later server's as they come."""

    model_config = ConfigDict(frozen=True, defer_build=True, extra="allow")

    preset: str
    decks: int
    reshuffle_below: int
    dealer: Open[DealerPolicy]
    up_card: bool
    hidden_draws: bool
    max_cards: int
    natural_pays: Open[NaturalPays]
    natural_after_split: bool
    dealer_natural: Open[DealerNatural]
    auto_stand: bool
    max_splits: int
    split_aces_play: bool
    double: Open[DoubleRule]
    double_after_split: bool
    surrender: bool
    insurance: bool
    charlie: int = 0
    resplit_aces: bool = False

    def natural_win(self, bet: int) -> int:
        """Return what a natural wins on `bet`."""
        return bet * _NATURAL_TENTHS.get(self.natural_pays, 10) // 10

    def allows_natural(self, from_split: bool) -> bool:
        """Tell whether a two-card 21 is a natural on such a hand."""
        return self.natural_pays != "none" and (self.natural_after_split or not from_split)

    def allows_double(self, total: int, from_split: bool) -> bool:
        """Tell whether two cards with this total may be doubled."""
        return total in _DOUBLE_TOTALS.get(self.double, ()) and (self.double_after_split or not from_split)


PRESETS = ("casino", "five-card", "pot")
_PRESET_VALUES: dict[str, tuple[object, object, object]] = {
    "decks": (6, 1, 1),
    "dealer": ("stand-17", "stand-17", "chase"),
    "up_card": (True, True, False),
    "hidden_draws": (False, True, False),
    "max_cards": (0, 5, 0),
    "natural_pays": ("3:2", "3:2", "none"),
    "natural_after_split": (False, True, False),
    "dealer_natural": ("peek", "plain", "plain"),
    "auto_stand": (True, False, False),
    "max_splits": (3, 3, 0),
    "split_aces_play": (False, True, False),
    "double": ("any", "never", "never"),
    "double_after_split": (True, False, False),
    "surrender": (True, False, False),
    "insurance": (True, False, False),
}
_RESHUFFLE_PER_DECK = {"casino": 13, "five-card": 52}
_RESHUFFLE_OTHERWISE = 22
_NATURAL_TENTHS = {"3:2": 15, "6:5": 12}
_DOUBLE_TOTALS = {"any": range(22), "9-11": range(9, 12), "10-11": range(10, 12)}
_CHOICES = {
    "dealer": get_args(DealerPolicy),
    "natural_pays": get_args(NaturalPays),
    "dealer_natural": get_args(DealerNatural),
    "double": get_args(DoubleRule),
}
_RANGES = {
    "decks": (1, MOST_DECKS),
    "reshuffle_below": (0, 2**31),
    "max_cards": (0, 21),
    "max_splits": (0, MOST_SPLITS),
    "charlie": (0, 7),
}
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def resolve_rules(spec: str | Mapping[str, object] = "casino") -> Rules:
    """Spell out a preset's name, or `{"preset": NAME, FIELD: VALUE, ...}`, or refuse it with the reason."""
    chosen = {"preset": spec} if isinstance(spec, str) else dict(spec)
    preset = _choose("preset", chosen.pop("preset", "casino"), PRESETS)
    values = {name: row[PRESETS.index(preset)] for name, row in _PRESET_VALUES.items()}
    values |= {name: _checked(name, value) for name, value in chosen.items()}
    values.setdefault("reshuffle_below", _default_reshuffle(preset, values["decks"]))
    rules = Rules.model_validate({"preset": preset, **values})
    if contradiction := _contradiction(rules):
        raise Refusal("bad_settings", contradiction)
    return rules


def typed_rules(preset: str, assignments: Iterable[str]) -> Rules:
    """Spell out `--rules PRESET --set FIELD=VALUE ...`."""
    spec: dict[str, object] = {"preset": preset}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise Refusal("bad_settings", f"Write a rule as FIELD=VALUE, like decks=2: not {quote(name)}.")
        spec[name.strip()] = typed_value(value)
    return resolve_rules(spec)


def typed_value(value: object) -> object:
    """Read a value as a person means it: `"2"` and `2.0` are 2, and `"Yes"` is true."""
    if isinstance(value, str):
        text = value.strip()
        value = float(text) if re.fullmatch(r"-?\d{1,15}(\.\d*)?", text) else _SWITCHES.get(text.lower(), text)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _checked(name: str, value: object) -> object:
    if name not in Rules.model_fields:
        raise Refusal("bad_settings", unknown("rule", name, Rules.model_fields))
    if name in _CHOICES:
        return _choose(name, value, _CHOICES[name])
    least, most = _RANGES.get(name, (False, True))
    if type(value) is type(least) and isinstance(value, int) and least <= value <= most:
        return value
    wanted = f"a whole number from {least} to {most:,}" if name in _RANGES else "true or false"
    code: ErrorCode = "bad_settings" if type(value) is type(least) else "bad_message"
    raise Refusal(code, f"Bad rule '{name}': it should be {wanted}.")


def _choose(kind: str, value: object, choices: tuple[str, ...]) -> str:
    word = re.sub(r"[\s_]+", "-", str(value).strip().lower())
    if not isinstance(value, str) or word not in choices:
        raise Refusal("bad_settings", unknown(kind, value, choices))
    return word


def _default_reshuffle(preset: str, decks: object) -> int:
    if preset in _RESHUFFLE_PER_DECK and isinstance(decks, int):
        return _RESHUFFLE_PER_DECK[preset] * decks
    return _RESHUFFLE_OTHERWISE


def _contradiction(rules: Rules) -> str | None:
    if rules.max_cards in (1, 2):
        return "Bad rule 'max_cards': it should be 3 to 21, or 0 for no limit."
    if 0 < rules.charlie < 5:
        return "Bad rule 'charlie': it should be 5 to 7, or 0 for none."
    if 0 < rules.max_cards < rules.charlie:
        return f"charlie = {rules.charlie} cannot go with max_cards = {rules.max_cards}: no hand could reach it."
    if rules.dealer in ("chase", "chase-smart") and rules.hidden_draws:
        return f"dealer = {rules.dealer} cannot go with hidden_draws: the dealer would have to look at the hands."
    if rules.natural_pays == "none" and rules.dealer_natural != "plain":
        return "natural_pays = none needs dealer_natural = plain: with no naturals, the dealer has none."
    return None

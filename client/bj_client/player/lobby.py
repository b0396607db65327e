"""Choosing a table from the list, and reading the settings of a new one as a player types them."""

from collections.abc import Mapping, Sequence
from typing import Any

from bj_game.errors import Refusal
from bj_game.money import STARTING_CASH, parse_dollars
from bj_game.rules import typed_rules, typed_value
from bj_protocol.replies import Listing
from bj_protocol.settings import MONEY_SETTINGS, TableSpec


def first_free(tables: Sequence[Listing]) -> Listing | None:
    """Return the first table with a free seat."""
    return next((table for table in tables if table.players < table.seats), None)


def usual_table(tables: Sequence[Listing]) -> Listing | None:
    """Return the table that Enter takes: the first with a free seat, or else the first."""
    return first_free(tables) or next(iter(tables), None)


def practice_table(name: str, preset: str, typed: Mapping[str, str]) -> dict[str, Any]:
    """Return a practice table's settings. `typed` has settings and rules as the player wrote them."""
    rules = [f"{key}={value}" for key, value in typed.items() if key not in TableSpec.model_fields]
    settings = {key: _setting(key, value) for key, value in typed.items() if key in TableSpec.model_fields}
    return {"practice_cash": STARTING_CASH, **settings, "name": name, "rules": typed_rules(preset, rules).model_dump()}


def _setting(key: str, typed: str) -> object:
    if key in MONEY_SETTINGS:
        return parse_dollars(typed)
    value = typed if key == "password" else typed_value(typed)
    if key != "password" and (type(value) not in (int, float) or (key == "seats" and type(value) is float)):
        raise Refusal("bad_settings", f"Bad setting '{key}': it should be a number.")
    return value

"""Choosing a table from the list, and reading the settings of a new one as a player types them."""

from collections.abc import Mapping, Sequence
from typing import Any

from bj_game.errors import Refusal
from bj_game.money import STARTING_CASH, parse_dollars
from bj_game.rules import typed_rules, typed_value
from bj_protocol.replies import Listing
from bj_protocol.settings import MONEY_SETTINGS, TableSpec, TournamentSpec


def first_free(tables: Sequence[Listing]) -> Listing | None:
    """Return the first table with a free seat. A tournament is entered only by choice."""
    return next((table for table in tables if table.players < table.seats and not table.tournament), None)


def free_twin(tables: Sequence[Listing], name: str) -> Listing | None:
    """Return a table that has a free seat, and the same settings as the named one."""
    own = {"name", "players", "names", "watchers"}
    wanted = [table.model_dump(exclude=own) for table in tables if table.name.lower() == name.lower()]
    return first_free([table for table in tables if table.model_dump(exclude=own) in wanted])


def usual_table(tables: Sequence[Listing]) -> Listing | None:
    """Return the table that Enter takes: the first with a free seat, or else the first."""
    return first_free(tables) or next(iter(tables), None)


def table_settings(name: str, preset: str, typed: Mapping[str, str], is_tournament: bool) -> dict[str, Any]:
    """Return a new table's settings. `typed` has settings and rules as the player wrote them.

    Unless it is a tournament, it is a practice table; `practice_cash=none` asks for account chips.
    """
    own = {key: typed[key] for key in TournamentSpec.model_fields if key in typed and is_tournament}
    rest = {key: value for key, value in typed.items() if key not in own}
    rules = [f"{key}={value}" for key, value in rest.items() if key not in TableSpec.model_fields]
    settings = {key: _setting(key, value) for key, value in rest.items() if key in TableSpec.model_fields}
    kind = (
        {"tournament": {key: _setting(key, value) for key, value in own.items()}}
        if is_tournament
        else {"practice_cash": STARTING_CASH}
    )
    return {**kind, **settings, "name": name, "rules": typed_rules(preset, rules).model_dump(exclude_defaults=True)}


def _setting(key: str, typed: str) -> object:
    if key in MONEY_SETTINGS:
        return None if (key, typed.lower()) == ("practice_cash", "none") else parse_dollars(typed)
    value = typed if key == "password" else typed_value(typed)
    if key != "password" and (type(value) not in (int, float) or (key == "seats" and type(value) is float)):
        raise Refusal("bad_settings", f"Bad setting '{key}': it should be a number.")
    return value

"""The two kinds of message model, and plain words for what is wrong with one."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bj_game.text import clean, unknown

_LONGEST_PATH = 80


class Strict(BaseModel):
    """What the server reads: exact types, and no unknown fields."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True, defer_build=True)


class Tolerant(BaseModel):
    """What a client reads: fields from a newer server are passed over."""

    model_config = ConfigDict(extra="ignore", allow_inf_nan=False, frozen=True, defer_build=True)


def in_schema(**keywords: Any) -> Any:
    """State a bound in the JSON Schema alone, for a field that the server refuses in words of its own."""
    return Field(json_schema_extra=keywords)


def describe(
    error: ValidationError, fields: Iterable[str], kind: str = "field", skip: int = 0, *, in_full: bool = False
) -> str:
    """Word the first fault without echoing input raw. Its path starts after `skip` parts, and may be `in_full`."""
    faults = error.errors(include_input=False, include_url=False)
    # A mistyped key also leaves the right one missing, and the typo is the cause.
    fault = next((each for each in faults if each["type"] == "extra_forbidden"), faults[0])
    path = [str(part) for part in fault["loc"][skip:]] or [""]
    name = clean(".".join(path))[:_LONGEST_PATH] if in_full or path[0] == "tournament" else path[0]
    if fault["type"] == "extra_forbidden":
        return unknown(kind, name, fields)
    if fault["type"] == "missing":
        return f"The {kind} '{name}' is missing."
    reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"Bad {kind} '{name}': {reason[:1].lower()}{reason[1:].rstrip('.')}."


def is_wrong_shape(error: ValidationError) -> bool:
    """Tell a value of the wrong type, or a missing one, from a value that is unknown or out of range."""
    kinds = {fault["type"] for fault in error.errors(include_input=False, include_url=False)}
    return "extra_forbidden" not in kinds and any(k == "missing" or k.endswith("_type") for k in kinds)

"""The words that the game and the wire share."""

from typing import Annotated, Literal, TypeVar, get_args

from pydantic import Field, GetPydanticSchema

_Words = TypeVar("_Words")
Open = Annotated[
    _Words, GetPydanticSchema(lambda words, build: build(Annotated[str, Field(examples=list(get_args(words)))]))
]
"""A field that holds one of these words today. A later server may add more, so a reader takes any text."""

Phase = Literal["betting", "insurance", "playing", "dealer", "settled", "closed"]
Play = Literal["hit", "stand", "double", "split", "surrender"]
Action = Literal["bet", "sit_out", "rebuy", "insurance", Play]
Answer = Literal["insure", "decline", Play, "cheat"]
Status = Literal["open", "stood", "bust", "natural", "surrendered", "cheated"]
Outcome = Literal["cheated", "surrender", "bust", "natural", "win", "push", "lose", "void"]
VoidReason = Literal["no_cards", "storage_failed", "shutdown", "internal_error"]

MOVES: tuple[Play, ...] = get_args(Play)
IN_PLAY: tuple[Phase, ...] = ("insurance", "playing", "dealer")
"""The phases in which cards are dealt and not yet settled."""

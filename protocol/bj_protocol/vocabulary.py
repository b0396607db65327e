"""The words that the game and the wire share."""

from typing import Literal

Phase = Literal["betting", "insurance", "playing", "dealer", "settled", "closed"]
Action = Literal["bet", "sit_out", "rebuy", "insurance", "hit", "stand", "double", "split", "surrender"]
Status = Literal["open", "stood", "bust", "natural", "surrendered", "cheated"]
Outcome = Literal["cheated", "surrender", "bust", "natural", "win", "push", "lose", "void"]

MOVES: tuple[Action, ...] = ("hit", "stand", "double", "split", "surrender")
IN_PLAY: tuple[Phase, ...] = ("insurance", "playing", "dealer")
"""The phases in which cards are dealt and not yet settled."""

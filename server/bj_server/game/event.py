"""What the game reports about each change."""

from dataclasses import dataclass

from bj_game.cards import Card


@dataclass(slots=True)
class Event:
    """One thing that happened. It may hold a face-down card, so only `view` makes it fit to send."""

    kind: str
    seat: int | None = None
    hand: int | None = None
    card: Card | None = None
    face_up: bool = False
    amount: int | None = None
    name: str | None = None
    reason: str | None = None

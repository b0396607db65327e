"""A person's place at a table, beyond what the game knows of it."""

import itertools
from dataclasses import dataclass, field
from typing import Protocol

from pydantic_core import to_json

from bj_server.accounts import Account
from bj_server.game.legality import offered
from bj_server.game.player import BlackjackPlayer
from bj_server.game.position import Position
from bj_server.game.view import View, player_view, private_view
from bj_server.room.clock import Clock

TIMEOUT_ROUNDS = 3
IDLE_ROUNDS = 10

_decisions = itertools.count(1)


class Viewer(Protocol):
    """A connection, as a table sees it."""

    account: Account
    is_bot: bool

    def send(self, shared: bytes, own: bytes = b"") -> None:
        """Send a text frame without waiting. The part that others are sent too is not copied until it is written."""

    def dismiss(self, reason: str) -> None:
        """Tell the player, who did not ask to leave, that they are back in the lobby."""


@dataclass(slots=True, eq=False)
class Seat:
    """A taken seat. `viewer` is None while it is held for someone who has dropped or left."""

    account: Account
    player: BlackjackPlayer
    viewer: Viewer | None
    is_bot: bool
    is_away: bool = False
    is_leaving: bool = False
    entropy: str = ""
    decision: int = field(default_factory=lambda: next(_decisions))
    hold: Clock = field(default_factory=Clock)
    timed_out: bool = False
    public_json: bytes = b""
    private_json: bytes = b""
    """The end of this seat's copy of a state."""
    _question: str | None = None
    _timeout_rounds: int = 0
    _idle_rounds: int = 0

    def refresh(self, game: Position, has_changed: bool) -> None:
        """Bring the decision and the JSON up to date."""
        if has_changed:
            self.public_json = to_json(self.public_view(game))
        # Another seat's move can pass this one the turn, or use up the bank that it could have bet against.
        if has_changed or (game.turn and game.turn[0] is self.player) or game.dealer.cash is not None:
            actions = offered(game, self.player)
            self.ask(game.phase if actions else None)
            you = private_view(game, self.player, actions) | {"decision": self.decision}
            self.private_json = b',"you":%b}' % to_json(you)

    def public_view(self, game: Position) -> View:
        """Return the seat as everyone sees it."""
        presence = {"bot": self.is_bot, "connected": self.viewer is not None, "away": self.is_away}
        return player_view(game, self.player) | presence

    def ask(self, question: str | None) -> None:
        """Note what the seat is being asked, if anything. Any change is a new decision."""
        if question != self._question:
            self._question = question
            self.answer()

    def answer(self) -> None:
        """Move on to the next decision, so that a repeated answer is stale."""
        self.decision = next(_decisions)

    def end_round(self, table_is_full: bool) -> str | None:
        """Count a round, and return why the seat is now given up, if it is."""
        if self.player.first_bet:
            self._timeout_rounds = self._timeout_rounds + 1 if self.timed_out else 0
            self._idle_rounds = 0
        else:
            self._timeout_rounds = 0
            self._idle_rounds += table_is_full
        self.timed_out = False
        if self.is_leaving:
            return "asked"
        if self._timeout_rounds >= TIMEOUT_ROUNDS:
            return "timeouts"
        return "idle" if self._idle_rounds >= IDLE_ROUNDS else None

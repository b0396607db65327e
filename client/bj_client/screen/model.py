"""All that is on the screen."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bj_client.options import Options
from bj_client.proof.tracker import Verdict
from bj_client.screen.dialogs import Dialog
from bj_client.screen.styled_text import HINT, PLAIN
from bj_protocol.replies import Listing
from bj_protocol.settings import Settings
from bj_protocol.state import State

_LOG_LINES_KEPT = 500


def is_turn(actions: Sequence[str]) -> bool:
    """Tell whether these actions ask about the player's cards, and not for a bet."""
    return "hit" in actions or "insurance" in actions


@dataclass
class Model:
    """`settings` and `state` are None in the lobby, and `name` is empty until the player has signed in."""

    options: Options
    name: str = ""
    account_cash: int = 0
    is_online: bool = True
    tables: list[Listing] | None = None
    chosen_table: str | None = None
    settings: Settings | None = None
    state: State | None = None
    last_settled: State | None = None
    verdict: Verdict | None = None
    deadline: float | None = None
    typed_bet: str = ""
    last_bet: int | None = None
    is_game_over: bool = False
    dialog: Dialog[Any] | None = None
    muted: set[str] = field(default_factory=set)
    speakers: deque[str] = field(default_factory=lambda: deque(maxlen=_LOG_LINES_KEPT))
    log: deque[tuple[str, str]] = field(default_factory=lambda: deque(maxlen=_LOG_LINES_KEPT))

    def note(self, text: str, style: str = PLAIN) -> None:
        """Add a line to the log. One with a style stays in view for longer."""
        self.log.append((style, text))

    def retire_hints(self) -> None:
        """Let the coach's hints scroll away, now that their question is over."""
        self.log = deque(((PLAIN if style == HINT else style, text) for style, text in self.log), _LOG_LINES_KEPT)

    @property
    def actions(self) -> Sequence[str]:
        """What the player may do now."""
        return self.state.actions if self.state and self.is_online else []

    @property
    def cards_on_show(self) -> State | None:
        """The state whose cards are drawn: a settled round stays until the next deal."""
        is_between_deals = self.state and self.state.table.phase in ("settled", "betting", "closed")
        return self.last_settled if is_between_deals and self.last_settled else self.state

    @property
    def usual_bet(self) -> int:
        """What Enter alone bets: the last bet, or the smallest, within today's range."""
        you = self.state.you if self.state else None
        least, most = (you.min_bet or 0, you.max_bet or 0) if you else (0, 0)
        return max(least, min(self.last_bet or least, most))

    @property
    def selected(self) -> Listing | None:
        """The table under the lobby's cursor."""
        return next((table for table in self.tables or [] if table.name == self.chosen_table), None)

    def seconds_left(self) -> float | None:
        """Return what the table's clock shows now."""
        return None if self.deadline is None or not self.is_online else max(0.0, self.deadline - time.monotonic())

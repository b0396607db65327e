"""All that is on the screen."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from bj_client.player.table_state import TableState
from bj_client.screen.bet_box import BetBox
from bj_client.screen.dialogs import Dialog
from bj_client.screen.styled_text import HINT, PLAIN
from bj_protocol.replies import Listing

_LOG_LINES_KEPT = 500


@dataclass
class Model:
    """`now` is the table, and the rest is the screen's own."""

    now: TableState
    tables: list[Listing] | None = None
    chosen_table: str | None = None
    bet: BetBox = field(default_factory=BetBox)
    dialog: Dialog[Any] | None = None
    log: deque[tuple[str, str]] = field(default_factory=lambda: deque(maxlen=_LOG_LINES_KEPT))

    def retire_hints(self) -> None:
        """Let the coach's hints scroll away, now that their question is over."""
        self.log = deque(((PLAIN if style == HINT else style, text) for style, text in self.log), _LOG_LINES_KEPT)

    @property
    def selected(self) -> Listing | None:
        """The table under the lobby's cursor."""
        return next((table for table in self.tables or [] if table.name == self.chosen_table), None)

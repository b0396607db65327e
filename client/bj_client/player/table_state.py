"""Where the player stands, as far as they have been told. `TableClient` writes it, and front ends read it."""

import time
from dataclasses import dataclass, field

from bj_client.player.questions import Idle, Question, decision_of, question_in
from bj_client.proof.tracker import Verdict
from bj_protocol.names import name_key
from bj_protocol.replies import Standings
from bj_protocol.settings import Settings
from bj_protocol.state import State


@dataclass
class TableState:
    """`settings` and `state` are None in the lobby. `last_settled` is a round's end, until the next deal."""

    name: str = ""
    is_solo: bool = False
    is_training: bool = False
    is_counting: bool = False
    is_read_aloud: bool = False
    is_handout: bool = False
    """Whether this is solo `five-card` in plain text, which keeps to the lines of its course exercise."""
    is_host: bool = False
    is_online: bool = True
    account_cash: int = 0
    settings: Settings | None = None
    state: State | None = None
    last_settled: State | None = None
    verdict: Verdict | None = None
    standings: Standings | None = None
    deadline: float | None = None
    last_bet: int | None = None
    muted: set[str] = field(default_factory=set)

    @property
    def question(self) -> Question | Idle:
        """What the player is being asked, or why nothing."""
        state, settings = self.state, self.settings
        if not self.is_online:
            return Idle.OFFLINE
        if not (state and settings):
            return Idle.IN_LOBBY
        if settings.tournament and not state.table.heat:
            return Idle.NOT_STARTED
        if state.is_out_of_money(settings.min_bet):
            return Idle.GAME_OVER if self.is_solo else Idle.OUT_OF_MONEY
        if self.is_solo and state.table.phase == "closed":
            return Idle.GAME_OVER
        return question_in(state) or (Idle.WAITING if state.you else Idle.WATCHING)

    @property
    def is_in_charge(self) -> bool:
        """Whether the player made this table, or is a host."""
        return self.settings is not None and (self.is_host or self.settings.maker == self.name)

    @property
    def may_type_bet(self) -> bool:
        """Whether a bet is asked for, or is about to be, so that it may be typed ahead."""
        state, seat = self.state, self.state.my_seat if self.state else None
        if not (state and seat):
            return False
        awaits_turn = state.table.heat is not None and state.table.phase == "betting" and not seat.bet
        return awaits_turn or state.table.phase == "settled" or "bet" in state.actions

    def is_open(self, question: Question) -> bool:
        """Tell whether a question can still be answered."""
        return self.is_online and decision_of(self.state) == decision_of(question.state)

    def is_muted(self, name: str) -> bool:
        """Tell whether a player's chat is hidden."""
        return name_key(name) in self.muted

    def seconds_left(self) -> float | None:
        """Return what the table's clock shows now."""
        return None if self.deadline is None or not self.is_online else max(0.0, self.deadline - time.monotonic())

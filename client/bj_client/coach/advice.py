"""The coach at the table: hints, and a word after a mistake."""

import asyncio
from dataclasses import dataclass

from bj_client.coach.situation import hi_lo, situation_of, unseen_cards
from bj_game.money import dollars
from bj_game.rules import Rules
from bj_protocol.state import State


@dataclass(frozen=True)
class Advice:
    """Each legal move's expected value, per unit of `bet`."""

    values: dict[str, float]
    is_exact: bool
    bet: int

    @property
    def best(self) -> str:
        """The move with the highest value."""
        return max(self.values, key=self.values.__getitem__)

    def hint(self) -> str:
        """Name the best move, and list the values from best to worst."""
        ranked = sorted(self.values.items(), key=lambda item: -item[1])
        values = ", ".join(f"{move} {value:+.3f}" for move, value in ranked)
        return f"Coach: best is to {self.best}. Per $1 bet{'' if self.is_exact else ' (estimates)'}: {values}."

    def review(self, move: str) -> str | None:
        """Name the better move and what the mistake costs on average, unless that is under half a cent."""
        cost = round((self.values[self.best] - self.values.get(move, self.values[self.best])) * self.bet)
        if not cost:
            return None
        price = f"{dollars(cost)} on average{'' if self.is_exact else ' (an estimate)'}"
        return f"Coach: it was better to {self.best}. To {move} there costs {price}."


async def advise(state: State, rules: Rules) -> Advice | None:
    """Value the question in `state` on another thread, so that nothing waits. None if it asks for no move."""
    seat, turn = state.my_seat, state.table.turn
    if seat and "insurance" in state.actions:
        unseen, is_exact = unseen_cards(state, rules)
        return Advice({"insure": (3 * unseen[9] / max(1, sum(unseen)) - 1) / 2, "decline": 0}, is_exact, seat.bet)
    if seat and turn and state.hand:
        return await asyncio.to_thread(_value_moves, state, rules, seat.hands[turn.hand].bet)
    return None


def count_line(state: State) -> str:
    """Write the Hi-Lo count."""
    running, true = hi_lo(state)
    return f"Hi-Lo count {running:+d}, true {true:+.1f}"


def _value_moves(state: State, rules: Rules, bet: int) -> Advice:
    from bj_client.coach.odds import move_values

    situation, is_exact = situation_of(state, rules)
    return Advice(move_values(situation, state.actions), is_exact, bet)

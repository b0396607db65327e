"""How a bot chooses its move."""

from bj_game.cards import CARDS
from bj_game.rules import Rules
from bj_protocol.state import State


def basic_move(state: State, rules: Rules) -> str:
    """Return the chart's move for the hand that is being asked."""
    from bj_client.coach.chart import chart_for  # This brings in NumPy.

    assert state.hand is not None
    up = CARDS[state.up_card].points if state.up_card else None
    pair = CARDS[state.hand.cards[0]].points if "split" in state.actions else None
    moves = chart_for(rules).moves(state.hand.total, state.hand.soft, pair, up)
    return next(move for move in moves if move in state.actions)

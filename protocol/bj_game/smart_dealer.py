"""The smart dealer: it draws when that raises its expected winnings over all live hands."""

from collections import defaultdict
from dataclasses import dataclass, field

from bj_game.hand import BLACKJACK, best_total
from bj_game.visible_table import SeenHand, VisibleTable

_Holding = tuple[int, bool]
"""A hand's total with aces as 1, and whether it has an ace."""

# How likely a player is taken to be to draw on a total. Nothing is ruled out, since people do odd things.
_DRAWS_ON_HARD = dict.fromkeys(range(12), 0.99) | {12: 0.8, 13: 0.7, 14: 0.65, 15: 0.6, 16: 0.5, 17: 0.03}
_DRAWS_ON_SOFT = dict.fromkeys(range(18), 0.95) | {18: 0.35}
_DRAWS_OTHERWISE = 0.005

# From this total up, the look-ahead takes each card that it draws out of the shoe. Below it there are
# thousands of ways to play on, too many for one turn of the event loop, so it holds the odds fixed.
_EXACT_FROM = 10
_NO_LIMIT = -1
_ROUNDING = 1e-9


def wants_card(visible: VisibleTable) -> bool:
    """Tell whether drawing, and then playing on at its best, is worth more than standing."""
    if not any(visible.unseen):
        return best_total(sum(visible.own_cards), 1 in visible.own_cards) < 17  # Nothing is left to judge by.
    stand, draw = expected_winnings(visible)
    return draw > stand + _ROUNDING


def expected_winnings(visible: VisibleTable) -> tuple[float, float]:
    """Return the dealer's expected winnings from standing and from drawing, per unit of all live bets."""
    hard, ace = sum(visible.own_cards), 1 in visible.own_cards
    room = visible.max_cards - len(visible.own_cards) if visible.max_cards else _NO_LIMIT
    ahead = _LookAhead(_winnings_by_total(visible), is_exact=hard >= _EXACT_FROM)
    return ahead.standing[best_total(hard, ace)], ahead.drawing(hard, ace, room, visible.unseen)


@dataclass
class _LookAhead:
    """The dealer's best play from here on. `room` is how many more cards its hand may hold."""

    standing: list[float]
    is_exact: bool
    _known: dict[tuple[int, bool, int, tuple[int, ...]], float] = field(default_factory=dict)

    def drawing(self, hard: int, ace: bool, room: int, unseen: tuple[int, ...]) -> float:
        safe = BLACKJACK - hard
        winnings = -float(sum(unseen[safe:]))
        for points, count in enumerate(unseen[:safe], 1):
            if count:
                left = (*unseen[: points - 1], count - 1, *unseen[points:]) if self.is_exact else unseen
                winnings += count * self._playing_on(hard + points, ace or points == 1, max(room - 1, _NO_LIMIT), left)
        return winnings / sum(unseen)

    def _playing_on(self, hard: int, ace: bool, room: int, unseen: tuple[int, ...]) -> float:
        stand = self.standing[best_total(hard, ace)]
        if room == 0 or stand >= self.standing[BLACKJACK] or not any(unseen):
            return stand
        key = (hard, ace, room, unseen)
        if key not in self._known:
            self._known[key] = max(stand, self.drawing(*key))
        return self._known[key]


def _winnings_by_total(visible: VisibleTable) -> list[float]:
    """Return what standing on each total from 0 to 21 wins, per unit of all live bets."""
    bets: dict[SeenHand, int] = defaultdict(int)
    for hand, bet in visible.bets:
        bets[hand] += bet
    shares = [0.0] * (BLACKJACK + 1)
    staked = sum(bets.values())
    for hand, bet in bets.items():
        for total, chance in _likely_totals(hand, visible.unseen).items():
            shares[total] += chance * bet / staked
    return [sum(shares[:total]) - sum(shares[total + 1 :]) for total in range(BLACKJACK + 1)]


def _likely_totals(hand: SeenHand, unseen: tuple[int, ...]) -> dict[int, float]:
    """Return the chance of each total, given that the hand drew as it did, did not bust, and stood."""
    weights = {(sum(hand.open_cards), 1 in hand.open_cards): 1.0}
    for held in range(len(hand.open_cards), len(hand.open_cards) + hand.face_down):
        weights = _after_draw(weights, unseen, by_choice=held >= 2)
    totals: dict[int, float] = defaultdict(float)
    for holding, weight in weights.items():
        totals[best_total(*holding)] += weight * (1 - _draws_on(holding) if hand.chose_to_stand else 1)
    whole = sum(totals.values())
    return {total: weight / whole for total, weight in totals.items()}


def _after_draw(weights: dict[_Holding, float], unseen: tuple[int, ...], by_choice: bool) -> dict[_Holding, float]:
    after: dict[_Holding, float] = defaultdict(float)
    for (hard, ace), weight in weights.items():
        drew = weight * _draws_on((hard, ace)) if by_choice else weight
        for points, count in enumerate(unseen[: BLACKJACK - hard], 1):
            if count:
                after[hard + points, ace or points == 1] += drew * count
    return after


def _draws_on(holding: _Holding) -> float:
    total = best_total(*holding)
    return (_DRAWS_ON_HARD if total == holding[0] else _DRAWS_ON_SOFT).get(total, _DRAWS_OTHERWISE)

"""The expected value of each move, per unit of the hand's bet.

Where the dealer peeks, values are given that it has no natural, which also tilts the player's draws. So each
hand's value is carried multiplied by the chance of no natural, and that is divided out only at the end.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

import numpy as np

from bj_client.coach.dealer import BUST, NATURAL, OUTCOMES, Floats, Policy, outcome_chances
from bj_client.coach.situation import Situation
from bj_game.hand import BLACKJACK, best_total
from bj_game.money import DOLLAR

_Cards = tuple[int, ...]


class HandTree:
    """Every hand that can grow from a situation's cards, and what each is worth."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._places = {tuple(sorted(situation.cards)): 0}
        self._hands = list(self._places)
        self._shoes = [situation.unseen]
        self._children: list[dict[int, int]] = []
        for place, hand in enumerate(self._hands):  # The list grows as it is read, smallest hands first.
            self._children.append(self._grow(hand, self._shoes[place]))
        shoes = np.array(self._shoes, dtype=float)
        self._in_play: list[float] = self._chance_of_play(shoes).tolist()
        self._stand: list[float] = self._standing(shoes).tolist()
        self._best = self._stand.copy()
        for place in reversed(range(len(self._hands))):
            if self._may_draw(self._hands[place]):
                self._best[place] = max(self._stand[place], self._drawing(place, self._best))

    def values(self, cards: _Cards) -> dict[str, float]:
        """Return the values of standing, hitting and doubling on one of the hands, legal or not."""
        place = self._places[tuple(sorted(cards))]
        hit, double = self._drawing(place, self._best), 2 * self._drawing(place, self._stand)
        values = {"stand": self._stand[place], "hit": hit, "double": double}
        return {move: value / (self._in_play[place] or 1) for move, value in values.items()}

    def next_card_chances(self) -> dict[int, float]:
        """Return the chance of each card that the first hand can draw without a bust."""
        shoe, whole = self._shoes[0], sum(self._shoes[0]) * (self._in_play[0] or 1)
        return {card: shoe[card - 1] * self._in_play[child] / whole for card, child in self._children[0].items()}

    def _may_draw(self, hand: _Cards) -> bool:
        rules = self._situation.rules
        return not hand or (len(hand) != rules.max_cards and not (rules.auto_stand and _total(hand) == BLACKJACK))

    def _grow(self, hand: _Cards, shoe: tuple[int, ...]) -> dict[int, int]:
        children = {}
        for card in range(1, min(10, BLACKJACK - sum(hand)) + 1) if self._may_draw(hand) else ():
            if shoe[card - 1]:
                child = tuple(sorted((*hand, card)))
                children[card] = self._places.setdefault(child, len(self._hands))
                if children[card] == len(self._hands):
                    self._hands.append(child)
                    self._shoes.append((*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:]))
        return children

    def _drawing(self, place: int, after: list[float]) -> float:
        """Return the value of taking one card, when the hands that it can make are worth `after`."""
        shoe, children = self._shoes[place], self._children[place]
        # Each safe card wins its value. Whatever share of the chance of play is left over is a bust.
        safe = sum(shoe[card - 1] * (after[child] + self._in_play[child]) for card, child in children.items())
        return safe / (sum(shoe) or 1) - self._in_play[place]

    def _chance_of_play(self, shoes: Floats) -> Floats:
        """Return the chance that the dealer's peek does not end the round."""
        up, size = self._situation.up, np.maximum(shoes.sum(axis=1), 2)
        aces, tens = shoes[:, 0] / size, shoes[:, 9] / size
        if self._situation.rules.dealer_natural != "peek" or up not in (None, 1, 10):
            return np.ones(len(shoes))
        natural: Floats = 2 * aces * tens * size / (size - 1) if up is None else tens if up == 1 else aces
        return 1 - natural

    def _standing(self, shoes: Floats) -> Floats:
        totals = np.array([_total(hand) for hand in self._hands])
        targets = np.maximum(totals, self._situation.rival) if _chases(self._situation) else np.full(len(totals), 17)
        chances = np.empty((len(totals), OUTCOMES))
        for target in set(targets.tolist()):
            chances[targets == target] = outcome_chances(self._policy(target), shoes[targets == target])
        values: Floats = (chances * _payoffs(self._situation.rules.dealer_natural)[totals]).sum(axis=1)
        natural, rules = self._places.get((1, 10)), self._situation.rules
        if natural is not None and rules.allows_natural(from_split=self._situation.hands > 1):
            values[natural] = rules.natural_win(DOLLAR) / DOLLAR * (1 - chances[natural, NATURAL])
        return values

    def _policy(self, target: int) -> Policy:
        rules = self._situation.rules
        return Policy(self._situation.up, target, rules.dealer == "hit-soft-17", rules.max_cards, rules.decks)


def move_values(situation: Situation, moves: Collection[str]) -> dict[str, float]:
    """Return the value of each of `moves`."""
    values = HandTree(situation).values(situation.cards) | {"surrender": -0.5}
    if "split" in moves:
        values["split"] = split_value(situation)
    return {move: values[move] for move in ("stand", "hit", "double", "split", "surrender") if move in moves}


def split_value(situation: Situation) -> float:
    """Return the value of splitting, with resplits. Each hand is valued as if it were played first."""
    pair, rules = situation.cards[0], situation.rules
    tree = HandTree(replace(situation, cards=(pair,), hands=situation.hands + 1))
    chances = tree.next_card_chances()
    worth = {card: _best_after_split(situation, (pair, card), tree) for card in chances}
    pair_chance = chances.pop(pair, 0.0)
    unpaired = sum(chance * worth[card] for card, chance in chances.items()) / (sum(chances.values()) or 1)
    twins, size = situation.unseen[pair - 1], sum(situation.unseen)

    @cache
    def waiting(hands: int, splits: int, twins_left: int, size_left: int) -> float:
        """Return the value of `hands` that each wait for a second card."""
        if not (hands and twins_left and size_left):
            return hands * unpaired
        chance = pair_chance * twins_left / twins * size / size_left
        paired = worth[pair] + waiting(hands - 1, splits, twins_left - 1, size_left - 1)
        if splits:
            paired = max(paired, waiting(hands + 1, splits - 1, twins_left - 1, size_left - 1))
        return chance * paired + (1 - chance) * (unpaired + waiting(hands - 1, splits, twins_left, size_left - 1))

    return waiting(2, rules.max_splits - situation.hands if pair != 1 or rules.split_aces_play else 0, twins, size)


def _best_after_split(situation: Situation, cards: _Cards, tree: HandTree) -> float:
    rules, values, total = situation.rules, tree.values(cards), _total(cards)
    ends_at_21 = rules.auto_stand or rules.allows_natural(from_split=True)
    if (cards[0] == 1 and not rules.split_aces_play) or (total == BLACKJACK and ends_at_21):
        return values["stand"]
    if not rules.allows_double(total, from_split=True):
        del values["double"]
    return max(values.values())


def _chases(situation: Situation) -> bool:
    """A smart dealer who sees the hands plays much like one who chases; otherwise, much like one who stands on 17."""
    rules = situation.rules
    return rules.dealer in ("chase", "chase-smart") or (rules.dealer == "smart" and not rules.hidden_draws)


def _total(hand: _Cards) -> int:
    return best_total(sum(hand), 1 in hand)


@cache
def _payoffs(dealer_natural: str) -> Floats:
    """Return what each of a player's totals wins against each of the dealer's outcomes."""
    payoffs = np.sign(np.arange(BLACKJACK + 1.0)[:, None] - np.arange(OUTCOMES))
    payoffs[:, BUST] = 1
    payoffs[:, NATURAL] = {"peek": 0, "wins": -1}.get(dealer_natural, payoffs[:, BLACKJACK])
    return payoffs

"""The checks on one round's proof. They need only the record, so a history file can be checked again later."""

import re

from pydantic import Field

from bj_game.fairness import commit_to, fair_draw, redeal
from bj_protocol.records import RoundRecord
from bj_protocol.state import Proof

HISTORY_VERSION = 1
_MOST_HANDS = 4


class SeenRound(RoundRecord):
    """A round as one client saw it, and a line of a history file. `commit` and `counts` are as first shown."""

    version: int = HISTORY_VERSION
    practice: bool
    my_seat: int | None
    my_entropy: str | None
    expected_counts: list[str] = Field(description="What `counts` may be, after the last round; empty if unknown.")
    verdict: str = ""
    reason: str = ""


def find_fault(seen: SeenRound) -> str | None:
    """Return the first way in which the round's proof fails, or None if it holds."""
    if seen.proof is None:
        return None if seen.practice else "the server gave no proof"
    return (
        _broken_promise(seen, seen.proof)
        or _missing_entropy(seen, seen.proof)
        or _wrong_draw(seen, seen.proof)
        or _wrong_hand(seen, seen.proof.cards)
    )


def deal_again(seen: SeenRound, proof: Proof) -> tuple[list[str], str]:
    """Return the cards that the proof's seed and entropy give, and the counts that they leave."""
    return redeal(fair_draw(bytes.fromhex(proof.seed), proof.entropy), seen.counts, seen.decks, len(proof.cards))


def _broken_promise(seen: SeenRound, proof: Proof) -> str | None:
    if not re.fullmatch("[0-9a-f]{64}", proof.seed) or commit_to(bytes.fromhex(proof.seed)) != seen.commit:
        return "the seed does not fit the commit that was shown before the bets"
    if not re.fullmatch(f"[0-{seen.decks}]{{52}}", seen.counts):
        return "the shoe's counts are not those of any shoe"
    if seen.expected_counts and seen.counts not in seen.expected_counts:
        return "the shoe's counts are not what the last round or the shuffle left"
    return None


def _missing_entropy(seen: SeenRound, proof: Proof) -> str | None:
    if len(proof.entropy) != len(seen.seats) or not all(re.fullmatch("[0-9a-fA-F]{0,64}", e) for e in proof.entropy):
        return "the entropy is not that of the seats that bet"
    by_seat = dict(zip((seat.seat for seat in seen.seats), proof.entropy, strict=True))
    if list(by_seat) != sorted(by_seat):
        return "the seats were not dealt in order"
    if seen.my_entropy is not None and seen.my_seat is not None and by_seat.get(seen.my_seat) != seen.my_entropy:
        return "your entropy is not at your seat's place"
    return None


def _wrong_draw(seen: SeenRound, proof: Proof) -> str | None:
    fair, _ = deal_again(seen, proof)
    for number, (drawn, claimed) in enumerate(zip(fair, proof.cards, strict=False), 1):
        if drawn != claimed:
            return f"card {number} is {claimed}, but the seed draws {drawn}"
    return None if len(fair) == len(proof.cards) else f"card {len(fair) + 1} is more than the shoe holds"


def _wrong_hand(seen: SeenRound, cards: list[str]) -> str | None:
    """Follow the order of dealing: two to each seat, two to the dealer, each seat's draws, the dealer's."""
    dealt = 2 * len(seen.seats)
    place = dealt + 2
    for order, seat in enumerate(seen.seats):
        hands = [hand.cards for hand in seat.hands]
        drawn = max(0, sum(map(len, hands)) - 2)
        places = [2 * order, 2 * order + 1, *range(place, place + drawn)]
        due = [cards[each] for each in places if each < len(cards)]
        if len(hands) > _MOST_HANDS or not _could_grow_into([due[:2]], due[2:], hands):
            return _misdealt(cards, places, [card for hand in hands for card in hand], f"{seat.name}'s hand")
        place += drawn
    places = [each for each in (dealt, dealt + 1, *range(place, len(cards))) if each < len(cards)]
    if [cards[each] for each in places] != seen.dealer:
        return _misdealt(cards, places, seen.dealer, "the dealer's hand")
    return None


def _could_grow_into(waiting: list[list[str]], draws: list[str], final: list[list[str]]) -> bool:
    """Tell whether some hits and splits, played in order, turn the `waiting` hands into the `final` ones."""
    if not (waiting and final):
        return not (waiting or final or draws)
    hand, *later = waiting
    hits = max(0, len(final[0]) - len(hand))
    if hand + draws[:hits] == final[0] and _could_grow_into(later, draws[hits:], final[1:]):
        return True
    if len(hand) != 2 or len(waiting) >= len(final):
        return False
    return _could_grow_into([[hand[0], *draws[:1]], [hand[1], *draws[1:2]], *later], draws[2:], final)


def _misdealt(cards: list[str], places: list[int], held: list[str], whose: str) -> str:
    places = [place for place in places if place < len(cards)]
    absent = [place for place in places if cards[place] not in held]
    moved = [place for place, card in zip(places, held, strict=False) if cards[place] != card]
    for place in absent + moved:
        return f"card {place + 1}, {cards[place]}, is not in its place in {whose}"
    return f"{whose} does not hold just the cards that were dealt to it"

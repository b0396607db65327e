"""The checks on one round's proof. They need only the record, so a history file can be checked again later."""

import re

from bj_client.proof.placement import misplaced_card
from bj_client.proof.replay import why_not_replayed, wrong_play
from bj_client.proof.seen import SeenRound
from bj_game.deck import Deck
from bj_game.fairness import commit_to, fair_draw
from bj_game.money import dollars
from bj_protocol.state import Proof


def find_fault(seen: SeenRound) -> str | None:
    """Return the first way in which the round's proof fails, or None if it holds."""
    if seen.proof is None:
        return None if seen.practice else "the server gave no proof"
    return (
        _broken_promise(seen, seen.proof)
        or _missing_entropy(seen, seen.proof)
        or _wrong_draw(seen, seen.proof)
        or (misplaced_card(seen, seen.proof) if why_not_replayed(seen) else wrong_play(seen, seen.proof.cards))
        or _wrong_cash(seen)
    )


def left_unchecked(seen: SeenRound) -> str:
    """Say what a proof that holds does not cover, if anything."""
    if why := why_not_replayed(seen):
        return f"only the cards were checked, since {why}"
    policy, hands = seen.rules and seen.rules.dealer, sum(len(seat.hands) for seat in seen.seats)
    is_smart = policy == "smart" or (policy == "chase-smart" and hands > 1)
    return "the smart dealer's choices were not checked" if is_smart else ""


def deal_again(seen: SeenRound, proof: Proof) -> tuple[list[str], str]:
    """Return the cards that the proof's seed and entropy give, and the counts that they leave."""
    deck = Deck.holding(seen.counts, seen.decks, fair_draw(bytes.fromhex(proof.seed), proof.entropy))
    cards = deck.deal(min(len(deck), len(proof.cards)))
    if len(cards) < len(proof.cards):
        deck.take_back_discards(on_table=len(cards))
        cards += deck.deal(min(len(deck), len(proof.cards) - len(cards)))
    return [card.short for card in cards if card], "".join(map(str, deck.counts()))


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
    if [seat.seat for seat in seen.seats] != sorted(by_seat):
        return "the seats were not dealt in order"
    if seen.my_entropy is not None and seen.my_seat is not None and by_seat.get(seen.my_seat) != seen.my_entropy:
        return "your entropy is not at your seat's place"
    return None


def _wrong_cash(seen: SeenRound) -> str | None:
    if seen.rules and seen.rules.model_extra:  # A later rule may move chips in ways of its own.
        return None
    for seat in seen.seats:
        before, after = seen.cash.get(seat.seat, (0, seat.net))
        if after != before + seat.net:
            return f"{seat.name} was left with {dollars(after)}, and should have {dollars(before + seat.net)}"
        if seat.net and all(hand.outcome == "void" for hand in seat.hands):
            return f"{seat.name}'s stake did not go back, although the round was void"
    return None


def _wrong_draw(seen: SeenRound, proof: Proof) -> str | None:
    fair, _ = deal_again(seen, proof)
    for number, (drawn, claimed) in enumerate(zip(fair, proof.cards, strict=False), 1):
        if drawn != claimed:
            return f"card {number} is {claimed}, but the seed draws {drawn}"
    return None if len(fair) == len(proof.cards) else f"card {len(fair) + 1} is more than the shoe holds"

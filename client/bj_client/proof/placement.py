"""For a round that cannot be played again whole: did each card go where the order of dealing sends it?

Its moves are inferred from its hands, under rules that allow whatever any table could.
"""

from itertools import chain

from bj_client.proof.splits import ways_to_play
from bj_game import commands
from bj_game.events import CardEvent
from bj_game.fairness import fair_draw
from bj_game.game import BlackjackGame
from bj_game.money import DOLLAR, MAX_CASH, Stakes
from bj_game.rules import MOST_SPLITS, resolve_rules
from bj_game.view import Turn
from bj_game.vocabulary import Play
from bj_protocol.records import RoundRecord
from bj_protocol.state import Proof

_ANY_TABLE = {"preset": "pot", "reshuffle_below": 0, "up_card": True, "max_splits": 3, "split_aces_play": True}

_Moves = list[tuple[int, int, Play]]
"""Each move, after the seat and the hand that it is for."""


def misplaced_card(record: RoundRecord, proof: Proof) -> str | None:
    """Name the first card that is not where it was dealt, if there is one."""
    if not record.seats or not all(0 < len(seat.hands) <= MOST_SPLITS + 1 for seat in record.seats):
        return "the hands are not those of any round"
    moves: _Moves = []
    for seat in record.seats:
        held = [hand.cards for hand in seat.hands]
        ways = [moves + [(seat.seat, *move) for move in way.moves] for way in ways_to_play(seat.hands)]
        replays = [_replay(record, proof, way) for way in ways]
        hands = [[hand.cards for hand in game.own_hands(seat.seat)] for game, _ in replays]
        if held not in hands:
            return misdealt(proof.cards, replays[0][1], seat.seat, [*chain(*held)], f"{seat.name}'s hand")
        moves, owners = ways[hands.index(held)], replays[hands.index(held)][1]
    owners += [None] * (len(proof.cards) - len(owners))  # What no seat drew, the dealer did.
    dealers = [card for card, owner in zip(proof.cards, owners, strict=False) if owner is None]
    is_right = dealers == record.dealer and len(owners) == len(proof.cards)
    return None if is_right else misdealt(proof.cards, owners, None, record.dealer, "the dealer's hand")


def _replay(record: RoundRecord, proof: Proof, moves: _Moves) -> tuple[BlackjackGame, list[int | None]]:
    """Return the game after those of the moves that it allows, and the seat that each card went to."""
    rules = resolve_rules(_ANY_TABLE | {"decks": record.decks})
    game = BlackjackGame(rules, Stakes(), fair_draw(bytes.fromhex(proof.seed), proof.entropy), record.counts)
    events = game.apply(commands.OpenBetting())
    for seat in record.seats:
        game.apply(commands.Sit(seat.seat, seat.name, MAX_CASH))
        game.apply(commands.Bet(seat.seat, DOLLAR))
    events += game.apply(commands.Deal())
    for number, hand, move in moves:
        if game.turn == Turn(number, hand) and move in game.offered(number):
            events += game.apply(commands.Move(number, move))
    return game, [event.seat for event in events if isinstance(event, CardEvent)]


def misdealt(cards: list[str], owners: list[int | None], seat: int | None, held: list[str], whose: str) -> str:
    """Name the first of the `cards` that went to `seat` and is not in its place among those `held`."""
    places = [place for place, owner in enumerate(owners[: len(cards)]) if owner == seat]
    absent = [place for place in places if cards[place] not in held]
    moved = [place for place, card in zip(places, held, strict=False) if cards[place] != card]
    for place in absent + moved:
        return f"card {place + 1}, {cards[place]}, is not in its place in {whose}"
    return f"{whose} does not hold just the cards that were dealt to it"

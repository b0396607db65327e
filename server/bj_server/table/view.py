"""A table's state in the wire's types. All that it says of the cards comes from the game's own views."""

from bj_game.game import BlackjackGame
from bj_game.vocabulary import Action
from bj_protocol.state import SeatView, Shoe, TableView, You
from bj_server.table.commitment import Commitment
from bj_server.table.seating import Seat


def table_view(name: str, game: BlackjackGame, commitment: Commitment, seconds_left: float | None) -> TableView:
    """Return the table as everyone sees it, without its seats."""
    phase, shoe = game.phase, Shoe(game.cards_left, commitment.counts, commitment.commit)
    proof = commitment.proof(game.result().cards) if phase == "settled" else None
    return TableView(
        name,
        commitment.number,
        commitment.round_id,
        phase,
        game.pot,
        shoe,
        game.dealer(),
        game.turn,
        seconds_left,
        proof,
    )


def seat_view(game: BlackjackGame, seat: Seat) -> SeatView:
    """Return a seat as everyone sees it."""
    own, presence = game.player(seat.number), (seat.is_bot, seat.viewer is not None, seat.is_away)
    return SeatView(own.seat, own.name, own.cash, own.bet, own.insurance, own.net, own.hands, *presence)


def private_view(game: BlackjackGame, seat: Seat, actions: list[Action], min_bet: int) -> You:
    """Return what only this seat may see: its own cards, and the `actions` on offer to it."""
    least, most = (min_bet, game.largest_bet(seat.number)) if "bet" in actions else (None, None)
    return You(seat.number, seat.decision, actions, least, most, game.own_hands(seat.number))

"""The one door by which the game's state leaves it. A card is null unless the game has turned it up.

Views are plain dicts in the shape of the `bj_protocol.state` models, which cost ten times as much to build.
"""

from typing import Any

from bj_game.vocabulary import Action
from bj_server.game.event import Event
from bj_server.game.legality import largest_bet
from bj_server.game.player import BlackjackPlayer, StakedHand
from bj_server.game.position import Position

View = dict[str, Any]


def event_view(event: Event) -> View:
    """Return an event as everyone may see it."""
    if event.card:
        card = event.card.short if event.face_up else None
        return {"kind": event.kind, "seat": event.seat, "hand": event.hand, "card": card}
    view: View = {"kind": event.kind}
    for field in ("seat", "hand", "amount", "name", "reason"):
        if (value := getattr(event, field)) is not None:
            view[field] = value
    return view


def dealer_view(game: Position) -> View:
    """Return the dealer's hand and bank as everyone may see them."""
    dealer = game.dealer
    cards = [
        card.short if dealer.turned_up or (place == 1 and game.rules.up_card) else None
        for place, card in enumerate(dealer.hand.cards)
    ]
    return {"cards": cards, "total": dealer.hand.score() if dealer.turned_up else None, "cash": dealer.cash}


def player_view(game: Position, player: BlackjackPlayer) -> View:
    """Return a player's money and hands as everyone may see them."""
    settled = game.phase == "settled"
    return {
        "seat": player.seat,
        "name": player.name,
        "cash": player.cash,
        "bet": player.first_bet,
        "insurance": player.insurance,
        "net": player.net if settled and player.first_bet else None,
        "hands": [_hand_view(hand, settled) for hand in player.hands],
    }


def private_view(game: Position, player: BlackjackPlayer, actions: list[Action]) -> View:
    """Return what only this player may see: their own cards, and the `actions` on offer to them."""
    may_bet = "bet" in actions
    return {
        "seat": player.seat,
        "actions": actions,
        "min_bet": game.stakes.min_bet if may_bet else None,
        "max_bet": largest_bet(game, player) if may_bet else None,
        "hands": [
            {"cards": [card.short for card in hand.cards], "total": hand.score(), "soft": hand.is_soft()}
            for hand in player.hands
        ],
    }


def record_view(game: Position) -> View:
    """Return a judged round with every card showing, for the ledger."""
    seats = [
        {
            "seat": player.seat,
            "name": player.name,
            "insurance": player.insurance,
            "net": player.net,
            "hands": [
                {
                    "cards": [c.short for c in hand.cards],
                    "bet": hand.bet,
                    "outcome": hand.outcome,
                    "net": hand.net,
                }
                for hand in player.hands
            ],
        }
        for player in game.dealt_in
    ]
    return {"dealer": [card.short for card in game.dealer.hand.cards], "seats": seats}


def dealt_cards(game: Position) -> list[str]:
    """Return every card of a judged round, in the order dealt, for its proof."""
    return [card.short for card in game.dealer.dealt]


def _hand_view(hand: StakedHand, settled: bool) -> View:
    cards: list[str | None] = [card.short for card in hand.cards[: hand.face_up]]
    face_down = len(hand.cards) - hand.face_up
    return {
        "cards": cards + [None] * face_down,
        "total": None if face_down else hand.score(),
        "bet": hand.bet,
        "status": hand.status,
        "outcome": hand.outcome if settled else None,
        "net": hand.net if settled else None,
    }

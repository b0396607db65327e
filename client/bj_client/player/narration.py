"""A state's events as sentences, for a log or a screen reader."""

from dataclasses import dataclass, replace
from typing import Literal

from bj_client.player.wording import CardWriter, hand_of, write_cards
from bj_game import events
from bj_game.money import dollars, signed
from bj_protocol.events import Event, TimeoutEvent
from bj_protocol.state import SeatView, State

# What someone else does, and what you do.
_VERBS = {
    "stand": ("stands", "stand"),
    "double": ("doubles", "double"),
    "split": ("splits", "split"),
    "surrender": ("surrenders", "surrender"),
    "bust": ("busts", "bust"),
    "natural": ("has blackjack", "have blackjack"),
    "cheated": ("cheated, and forfeits the hand", "cheated, and forfeit the hand"),
    "timeout": ("ran out of time", "ran out of time"),
    "joined": ("sits down", "sit down"),
    "left": ("leaves", "leave"),
    "dropped": ("has lost the connection", "have lost the connection"),
    "returned": ("is back", "are back"),
    "sit_in": ("is back", "are back"),
    "sit_out": ("sits this round out", "sit this round out"),
    "bet": ("bets", "bet"),
    "forfeit": ("is not dealt in, and forfeits", "are not dealt in, and forfeit"),
    "rebuy": ("rebuys for", "rebuy for"),
    "insurance": ("takes insurance for", "take insurance for"),
    "decline": ("declines insurance", "decline insurance"),
    "draw": ("draws", "draw"),
    "win": ("wins", "win"),
    "lose": ("loses", "lose"),
    "push": ("breaks even", "break even"),
    "refund": ("gets the stake back", "get your stake back"),
}
_TABLE_NEWS = {
    "low": "The dealer reshuffles the shoe.",
    "empty": "The shoe is empty, so the discards are shuffled in.",
    "stacked": "The deck is stacked.",
    "bank_broken": "The dealer is out of money. The game is over.",
    "closing": "The server is stopping. No new round will start.",
}
_VOID_REASONS = {
    "no_cards": "there are no cards left",
    "storage_failed": "the server could not store it",
    "shutdown": "the server is stopping",
}
_URGENT = ("void", "closing", "bank_broken", "cheated")
_ROUTINE = ("shuffle", "stacked", "reveal")

Kind = Literal["others", "own", "routine", "urgent", "chat", "announcement", "coach", "proved", "unproved", "failed"]


@dataclass(frozen=True)
class News:
    """A sentence. Its kind lets a front end choose how loudly to tell it, or whether to."""

    kind: Kind
    text: str


def narrate(state: State, write: CardWriter = str) -> list[News]:
    """Return a sentence for each event that is worth one. The settlement is told by `result_line`."""
    dealt = _length_of_deal(state)
    told: list[News] = []
    for place, event in enumerate(state.events):
        if isinstance(event, events.CardEvent) and place < dealt:
            told += [News("others", line) for line in _deal_lines(state, write) if place == dealt - 1]
        elif event.kind == "bust" and told and state.events[place - 1].kind == "card":
            told[-1] = replace(told[-1], text=f"{told[-1].text[:-1]} and {_VERBS['bust'][told[-1].kind == 'own']}.")
        elif isinstance(event, events.CardEvent) and event.seat is None:
            told.append(News("routine", _dealer_draw(state, event, state.events[place + 1 :], write)))
        elif line := _sentence(state, event, write):
            told.append(News(_kind_of(state, event), line))
    return told


def dealer_line(state: State, write: CardWriter = str) -> str:
    """Say what the dealer held in a settled round."""
    return f"The dealer ends with {write_cards(state.table.dealer.cards, write)}, {state.table.dealer.total} points."


def result_line(state: State, seat: SeatView, write: CardWriter = str) -> str:
    """Say what a seat won or lost in a settled round, and with which cards."""
    if is_void(state):
        return _says(state, seat.seat, "refund")
    cards = f"with {'; '.join(write_cards(hand.cards, write) for hand in seat.hands)}"
    if not seat.net:
        return _says(state, seat.seat, "push", cards)
    return _says(state, seat.seat, "win" if seat.net > 0 else "lose", f"{dollars(abs(seat.net))} {cards}")


def is_void(state: State) -> bool:
    """Tell whether a settled round was void."""
    return any(hand.outcome == "void" for seat in state.table.seats for hand in seat.hands)


def insurance_result(seat: SeatView) -> str:
    """Say what came of a seat's insurance."""
    return f"Insurance: {signed((seat.net or 0) - sum(hand.net or 0 for hand in seat.hands))}."


def is_settlement(state: State) -> bool:
    """Tell whether this is the state in which a round is settled."""
    return any(event.kind == "settled" for event in state.events)


def _kind_of(state: State, event: Event) -> Kind:
    is_mine = _is_me(state, getattr(event, "seat", None))
    if event.kind in _URGENT or (is_mine and event.kind in ("timeout", "forfeit")):
        return "urgent"
    return "routine" if event.kind in _ROUTINE else "own" if is_mine else "others"


def _dealer_draw(state: State, event: events.CardEvent, later: list[Event], write: CardWriter) -> str:
    cards = state.table.dealer.cards
    held = cards[: len(cards) - sum(isinstance(each, events.CardEvent) and each.seat is None for each in later)]
    hand = hand_of(held)
    return (
        f"The dealer draws {write(event.card)} and has {hand.score()}."
        if event.card and hand
        else "The dealer draws a card."
    )


def _sentence(state: State, event: Event, write: CardWriter) -> str | None:
    if isinstance(event, events.CardEvent):
        return _draw_line(state, event, write)
    if isinstance(event, events.MoneyEvent):
        verb = event.kind if event.amount else "decline"
        return _says(state, event.seat, verb, dollars(event.amount) if event.amount else "")
    if isinstance(event, events.SeatEvent):
        return (
            None
            if _is_me(state, event.seat) and event.kind != "sit_out"
            else _says(state, event.seat, event.kind, name=event.name)
        )
    if isinstance(event, events.HandEvent | TimeoutEvent):
        return None if event.kind == "hit" else _says(state, event.seat, event.kind)
    if isinstance(event, events.VoidEvent):
        return f"The round is void: {_VOID_REASONS.get(event.reason, 'the server hit a fault')}. Every stake goes back."
    if event.kind == "reveal":
        return f"The dealer turns up {write_cards(state.table.dealer.cards[:2], write)}."
    return _TABLE_NEWS.get(event.reason if isinstance(event, events.ShuffleEvent) else event.kind)


def _draw_line(state: State, event: events.CardEvent, write: CardWriter) -> str:
    card = event.card
    if card is None and state.you and _is_me(state, event.seat):
        card = next((hand.cards[-1] for hand in state.you.hands[event.hand :] if hand.cards), None)
    return _says(state, event.seat or 0, "draw", write(card) if card else "a card")


def _length_of_deal(state: State) -> int:
    """Return how many events lead up to the dealer's second card, if this state has the deal."""
    places = [i for i, event in enumerate(state.events) if isinstance(event, events.CardEvent) and event.seat is None]
    return places[1] + 1 if len(places) == len(state.table.dealer.cards) >= 2 else 0


def _deal_lines(state: State, write: CardWriter) -> list[str]:
    """Tell the others' cards, and a watcher the dealer's. A player is shown their own in full."""
    lines = [
        f"{seat.name} is dealt {write_cards(seat.hands[0].cards[:2], write)}."
        for seat in state.table.seats
        if seat.hands and not _is_me(state, seat.seat)
    ]
    if not (state.you and state.you.hands):
        lines.append(f"The dealer has {write_cards(state.table.dealer.cards[:2], write)}.")
    return lines


def _says(state: State, seat: int, verb: str, rest: str = "", name: str = "") -> str:
    taken = state.table.seat(seat)
    who = "You" if _is_me(state, seat) else name or (taken.name if taken else f"Seat {seat + 1}")
    return f"{who} {_VERBS[verb][_is_me(state, seat)]}{' ' if rest else ''}{rest}."


def _is_me(state: State, seat: int | None) -> bool:
    return state.you is not None and state.you.seat == seat

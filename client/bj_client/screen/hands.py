"""Hands, drawn as cards or written in a row, as fully as the room allows."""

from collections.abc import Sequence
from dataclasses import dataclass

from bj_client.player.wording import OUTCOMES, hand_of
from bj_client.screen.styled_text import (
    ACCENT,
    BACK,
    BAD,
    BOLD,
    FAINT,
    GOOD,
    PLAIN,
    RED,
    Line,
    first_fitting,
    joined,
    pad,
    width_of,
)
from bj_game.hand import BLACKJACK
from bj_game.money import dollars, signed
from bj_game.view import HandView
from bj_protocol.state import SeatView, State

Cards = Sequence[str | None]

_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_STATUSES = {"open": "", "stood": "stands", "natural": "blackjack"}
_OVERLAP_WIDTH = 3


@dataclass(frozen=True)
class CardSize:
    """A drawn card, with its border."""

    width: int
    height: int


HUGE, LARGE, SMALL = CardSize(9, 7), CardSize(7, 5), CardSize(5, 4)


@dataclass(frozen=True)
class Hand:
    """A hand as this viewer may see it. `status` and `net` are styled, and may be empty."""

    cards: Cards
    total: str
    status: Line
    net: Line
    bet: int = 0
    is_asked: bool = False


def card_text(card: str) -> str:
    """Write `QH` as `Q♥`."""
    return card[:-1] + _SUITS.get(card[-1:], card[-1:])


def hands_of(state: State, seat: SeatView) -> list[Hand]:
    """Return a seat's hands. The player sees the faces of their own hidden cards."""
    own = state.you.hands if state.you and state.you.seat == seat.seat else []
    turn = (state.table.turn.seat, state.table.turn.hand) if state.table.turn else None
    return [
        _hand(hand, own[index].cards if index < len(own) else hand.cards, turn == (seat.seat, index))
        for index, hand in enumerate(seat.hands)
    ]


def dealer_hand(state: State) -> Hand:
    """Return the dealer's hand."""
    dealer = state.table.dealer
    status: Line = [(BAD, "bust")] if (dealer.total or 0) > BLACKJACK else []
    return Hand(dealer.cards, _total(dealer.cards, state.table.phase == "dealer"), status, [])


def written(hand: Hand, width: int) -> Line:
    """Write a hand in a row. If it is too long, the suits go first, then the oldest cards."""
    facts = joined([[(BOLD, hand.total)] if hand.total else [], hand.status, hand.net], " ")
    rows = [_row(hand.cards, suits=True), _row(hand.cards, suits=False)]
    rows += [[(FAINT, "…"), *_row(hand.cards[start:], suits=False)] for start in range(1, len(hand.cards))]
    return first_fitting([*(joined([row, facts], "  ") for row in rows), facts, _summary(hand)], width)


def written_together(hands: Sequence[Hand], width: int) -> Line:
    """Write a seat's hands on one line. Those that are not being asked shrink to their totals."""
    if len(hands) == 1:
        return written(hands[0], width)
    marker: Line = [(ACCENT, "▸")]
    whole = [marker * hand.is_asked + written(hand, 10**6) for hand in hands]
    room = width - sum(width_of(_summary(hand)) + 3 for hand in hands if not hand.is_asked) - 1
    short = [marker + written(hand, max(room, 14)) if hand.is_asked else _summary(hand) for hand in hands]
    choices = [joined(whole, " │ "), joined(short, " │ "), joined(short, "│")]
    return first_fitting(choices + [written(hand, width) for hand in hands if hand.is_asked], width)


def drawn(cards: Cards, size: CardSize, overlap: bool) -> list[Line]:
    """Draw cards side by side, or each over the last."""
    rows: list[Line] = [[] for _ in range(size.height)]
    for place, card in enumerate(cards, 1):
        for row, piece in zip(rows, _card(card, size, overlap and place < len(cards)), strict=True):
            row += piece
    return rows


def drawn_together(hands: Sequence[Hand], size: CardSize, width: int) -> list[Line] | None:
    """Draw a seat's hands side by side, each over its caption; None if they do not fit."""
    for overlap in (False, True):
        blocks = [[*drawn(hand.cards, size, overlap), _caption(hand)] for hand in hands]
        widths = [max(map(width_of, block)) for block in blocks]
        gap = min(6, (width - sum(widths)) // len(hands))
        if gap >= 2:
            rows: list[Line] = [[] for _ in blocks[0]]
            for hand, block, block_width in zip(hands, blocks, widths, strict=True):
                for place, row in enumerate(rows):
                    marker = "▸ " if hand.is_asked and place == 1 else ""
                    row += [(ACCENT, marker.rjust(gap)), *pad(block[place], block_width)]
            return rows
    return None


def _hand(hand: HandView, cards: Cards, is_asked: bool) -> Hand:
    total = _total(cards, hand.status == "open")
    if hand.outcome is None:
        word = _STATUSES.get(hand.status, hand.status)
        style = {"stood": FAINT, "natural": GOOD}.get(hand.status, BAD)
        return Hand(cards, total, [(style, word)] if word else [], [], hand.bet, is_asked)
    style = PLAIN if not hand.net else GOOD if hand.net > 0 else BAD
    net: Line = [(style, signed(hand.net))] if hand.net else []
    return Hand(cards, total, [(style, OUTCOMES.get(hand.outcome, hand.outcome))], net)


def _total(cards: Cards, may_draw: bool) -> str:
    if not (hand := hand_of(cards)):
        return ""
    return f"soft {hand.score()}" if may_draw and hand.is_soft() else str(hand.score())


def _summary(hand: Hand) -> Line:
    return joined([[(BOLD, hand.total or "?")], hand.net], " ")


def _caption(hand: Hand) -> Line:
    bet: Line = [(PLAIN, dollars(hand.bet))] if hand.bet else []
    return joined([joined([[(BOLD, hand.total)], bet], " · "), hand.status, hand.net], " ")


def _colour(card: str) -> str:
    return f"{RED} {BOLD}" if card[-1:] in ("D", "H") else BOLD


def _row(cards: Cards, suits: bool) -> Line:
    faces: list[Line] = [
        [(_colour(card), card_text(card) if suits else card[:-1]) if card else (BACK, "░░" if suits else "░")]
        for card in cards
    ]
    return joined(faces, " ")


def _card(card: str | None, size: CardSize, is_covered: bool) -> list[Line]:
    inner = _OVERLAP_WIDTH - 1 if is_covered else size.width - 2
    rank, suit = (card[:-1][:2], card_text(card)[-1]) if card else ("", "")
    blank = [""] * ((size.height - 5) // 2)
    if is_covered:
        face = [rank, suit, *[""] * (size.height - 4)]
    elif size == SMALL:
        face = [rank, suit.rjust(inner)]
    else:
        face = [rank, *blank, suit.center(inner), *blank, rank.rjust(inner)]
    middle = [(_colour(card), text.ljust(inner)) if card else (BACK, "░" * inner) for text in face]
    top, side, bottom = ("", "", "") if is_covered else ("╮", "│", "╯")
    rows: list[Line] = [[(PLAIN, "│"), piece, (PLAIN, side)] for piece in middle]
    return [[(PLAIN, f"╭{'─' * inner}{top}")], *rows, [(PLAIN, f"╰{'─' * inner}{bottom}")]]

"""The table itself: the dealer, the seats and the player's hands, in the fullest layout that fits."""

from collections.abc import Iterator
from dataclasses import dataclass

from bj_client.screen.dialogs import window_around
from bj_client.screen.hands import (
    HUGE,
    LARGE,
    SMALL,
    CardSize,
    Hand,
    dealer_hand,
    drawn,
    drawn_together,
    hands_of,
    written,
    written_together,
)
from bj_client.screen.styled_text import (
    ACCENT,
    BAD,
    BOLD,
    FAINT,
    GOOD,
    PLAIN,
    Line,
    joined,
    pad,
    spread,
    width_of,
    wrap,
)
from bj_game.money import dollars
from bj_protocol.names import name_key
from bj_protocol.rules_in_words import rule_sentences
from bj_protocol.settings import Settings
from bj_protocol.state import SeatView, State

_NARROW = 50
_DEALER_LABEL_WIDTH = 14
_MONEY_WIDTH = 16
_ROWS_FOR_HUGE_CARDS = 24


@dataclass(frozen=True)
class TablePicture:
    """`state` gives the seats and their money, and `shown` the cards, which may be the last round's."""

    settings: Settings
    state: State
    shown: State
    muted: set[str]
    width: int

    def paint(self, height: int) -> list[Line]:
        """Return at most `height` lines, with the dealer and the hand in play always among them."""
        for parts in self._layouts(height):
            spare = height - sum(map(len, parts))
            if spare >= 0:
                blank: list[Line] = [[]]
                gaps = [spare > 2, spare > 0, spare > 1]
                rows = [row for part, gap in zip(parts, gaps, strict=False) for row in blank * gap + part]
                return rows + self._rules(height - len(rows))
        turn, seats = self.state.table.turn, self.state.table.seats
        wanted = turn.seat if turn else self.state.you.seat if self.state.you else 0
        focus = next((place for place, seat in enumerate(seats) if seat.seat == wanted), 0)
        return self._dealer(None) + window_around(self._seats(False, with_mine=True), focus, max(1, height - 1))

    def _layouts(self, height: int) -> Iterator[list[list[Line]]]:
        """Yield the dealer's, the seats' and the player's rows, from the roomiest layout to the tightest."""
        sizes = [HUGE] * (height >= _ROWS_FOR_HUGE_CARDS) + [LARGE, SMALL] if self.width >= _NARROW else []
        for dealer_size, my_size in [*((size, size) for size in sizes), *((None, size) for size in sizes[-1:])]:
            mine = self._my_hands(my_size)
            for row_per_hand in (True, False) if mine is not None else ():
                yield [self._dealer(dealer_size), self._seats(row_per_hand, with_mine=False), mine or []]
        for dealer_size in [*sizes[-1:], None]:
            for row_per_hand in (True, False):
                yield [self._dealer(dealer_size), self._seats(row_per_hand, with_mine=True)]

    def _dealer(self, size: CardSize | None) -> list[Line]:
        hand, table = dealer_hand(self.shown), self.state.table
        money: list[Line] = [[(FAINT, "Pot "), (BOLD, dollars(table.pot))]]
        money += [] if table.dealer.cash is None else [[(FAINT, "Bank "), (PLAIN, dollars(table.dealer.cash))]]
        room = self.width - _DEALER_LABEL_WIDTH - max(_MONEY_WIDTH, *map(width_of, money))
        pictures = [drawn(hand.cards, size, overlap) for overlap in (False, True)] if size and hand.cards else []
        if picture := next((rows for rows in pictures if width_of(rows[0]) <= room), None):
            labels: list[Line] = [[], [(BOLD, "    Dealer")], [(BOLD, f"    {hand.total} "), *hand.status]]
            rows = [
                pad(label, _DEALER_LABEL_WIDTH) + row for label, row in zip(labels + [[]] * 4, picture, strict=False)
            ]
            return [[*row, (PLAIN, "    "), *note] for row, note in zip(rows, [[], *money] + [[]] * 5, strict=False)]
        right = joined(money, "  ") if self.width >= _NARROW else []
        label: Line = [(BOLD, "    Dealer  " if right else "Dealer ")]
        row = spread(label + written(hand, self.width - width_of(label) - width_of(right) - 1), right, self.width)
        return [row] + [[]] * (size.height - 1 if size and self._has_cards() else 0)

    def _seats(self, row_per_hand: bool, with_mine: bool) -> list[Line]:
        seats = self.state.table.seats
        cells = [self._cells(seat) for seat in seats]
        most = [min(22, self.width // 5), 16, 16] if self.width >= _NARROW else self._narrow_columns()
        widths = [min(limit, max((width_of(row[n]) for row in cells), default=0)) for n, limit in enumerate(most)]
        rows = []
        for seat, row in zip(seats, cells, strict=True):
            head = self._marker(seat) + joined(map(pad, row, widths), "  ") + [(PLAIN, " " if most[1:] else "")]
            hands = self._hands(seat) if with_mine or seat is not self.state.my_seat else []
            first, *others = self._hand_rows(hands, self.width - width_of(head), row_per_hand)
            rows += [head + joined([first or [(PLAIN, "")], self._news(seat)], "  ")]
            rows += [pad([], width_of(head)) + other for other in others]
        return rows

    def _narrow_columns(self) -> list[int]:
        """A narrow window has room for the cards or for the cash, but not for both."""
        return [self.width // 4] if self.state.table.phase != "betting" else [self.width // 3, self.width // 3]

    def _hand_rows(self, hands: list[Hand], room: int, row_per_hand: bool) -> list[Line]:
        if len(hands) > 1 and row_per_hand:
            return [[(ACCENT, "▸" if hand.is_asked else " "), *written(hand, room - 1)] for hand in hands]
        return [[(PLAIN, " "), *written_together(hands, room - 1)] if hands else []]

    def _marker(self, seat: SeatView) -> Line:
        turn, heat = self.state.table.turn, self.state.table.heat
        arrow = (ACCENT, "▸" if seat.seat == (turn.seat if turn else heat.bettor if heat else None) else " ")
        return [(PLAIN, "  "), arrow, (FAINT, f" {seat.seat + 1} ")] if self.width >= _NARROW else [arrow]

    def _cells(self, seat: SeatView) -> list[Line]:
        name: Line = [(ACCENT if seat is self.state.my_seat else PLAIN, seat.name)]
        if seat is self.state.my_seat and not seat.name.startswith("Player"):
            name.append((FAINT, " (you)"))
        elif seat.bot and not seat.name.startswith("bot-"):
            name.insert(0, (FAINT, "bot "))
        bet: Line = [(FAINT, "bet "), (BOLD, dollars(seat.staked))] if seat.staked else []
        return [
            name,
            pad([(PLAIN, dollars(seat.cash))], max(5, len(dollars(seat.cash)))),
            pad(bet, max(7, width_of(bet))),
        ]

    def _news(self, seat: SeatView) -> Line:
        if not seat.connected:
            return [(BAD, "offline")]
        if seat.insurance and seat.net is None:
            return [(FAINT, "insured")]
        if seat.away:
            return [(FAINT, "away")]
        if (heat := self.state.table.heat) and seat.seat in heat.going_on:
            return [(GOOD, "leads" if heat.heats == 1 else "goes on")]
        return [(FAINT, "muted")] if name_key(seat.name) in self.muted else []

    def _hands(self, seat: SeatView) -> list[Hand]:
        played = self.shown.table.seat(seat.seat)
        return hands_of(self.shown, played) if played and played.name == seat.name else []

    def _my_hands(self, size: CardSize) -> list[Line] | None:
        hands = self._hands(self.state.my_seat) if self.state.my_seat else []
        if not hands:
            return []
        indented = drawn_together(hands, size, self.width - 8)
        return [[(PLAIN, " " * 8), *row] for row in indented] if indented else drawn_together(hands, size, self.width)

    def _has_cards(self) -> bool:
        return bool(self.shown.table.dealer.cards)

    def _rules(self, height: int) -> list[Line]:
        """Show the rules where the player's cards will be, until they have been dealt some."""
        if self.state.my_seat is None and self._has_cards():
            return []
        if self.state.my_seat and self._hands(self.state.my_seat):
            return []
        sentences = rule_sentences(self.settings)
        rows = [row for sentence in sentences for row in wrap(sentence, self.width - 6)]
        if len(rows) >= height:
            rows = wrap(" ".join(sentences), self.width - 6)
        if len(rows) >= height:
            rows = [*rows[: max(0, height - 2)], "... Press ? for all the rules."]
        return [[(PLAIN, f"    {row}")] for row in ["", *rows][:height]]

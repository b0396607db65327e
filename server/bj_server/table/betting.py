"""The order of betting: all at once at an ordinary table, and in turn in a tournament's heat."""

from typing import Protocol

from bj_game import commands
from bj_game.game import BlackjackGame
from bj_protocol.settings import Settings
from bj_protocol.state import HeatView
from bj_server.table.seating import Seat, Seating

_SECONDS_TO_REBUY_WITH_NO_CLOCK = 15
_TIMEOUTS_UNTIL_AWAY = 2


class HeatProgress(Protocol):
    """What a table needs to know of the heat that it plays."""

    @property
    def is_over(self) -> bool:
        """Whether its last round has been stored, or all its players are out."""

    @property
    def first_bettor(self) -> int:
        """The seat that bets first in the round to come."""

    def seconds_to_come_back(self) -> float:
        """Return how much longer a player who has not come back since a restart is waited for."""

    def view(self, bettor: int | None, is_settled: bool) -> HeatView:
        """Return where it stands, for a state."""

    def forfeit(self, seat: int) -> None:
        """Note a forfeit, to be stored with its round."""

    async def store_empty_round(self) -> None:
        """Store a round in which nobody bet, or raise `StorageError`."""


class AllAtOnce:
    """Everyone is asked together, and the clock starts at the first bet."""

    heat: HeatProgress | None = None

    def __init__(self, settings: Settings, seating: Seating) -> None:
        self._settings, self._seating = settings, seating

    def opening(self, fresh_bank: bool) -> commands.Command:
        """Return the command that starts the next round."""
        return commands.OpenBetting(fresh_bank)

    def passed_over(self, game: BlackjackGame) -> commands.Command | None:
        """Return the next thing that happens to a seat which is not waited for, if anything does."""
        return None

    def awaited(self, game: BlackjackGame) -> list[Seat]:
        """Return the seats that the deal is waiting for."""
        return [s for s in self._seating.seats.values() if s.viewer and not s.is_away and game.is_undecided(s.number)]

    def clock(self, game: BlackjackGame, awaited: list[Seat]) -> tuple[object, float]:
        """Return what the betting clock times, and its seconds; 0 is no clock."""
        if not game.pot:
            return None, 0
        if self._settings.bet_seconds or any("sit_out" in game.offered(seat.number) for seat in awaited):
            return "bets", self._settings.bet_seconds
        return "rebuy", _SECONDS_TO_REBUY_WITH_NO_CLOCK  # A seat that can only rebuy cannot sit out.

    def miss_bet(self, seat: Seat) -> commands.Command | None:
        """Note that a seat let the betting clock run out, and return what the game must be told."""
        seat.is_away = True
        return None

    def miss_turn(self, seat: Seat) -> None:
        """Note that a seat let a turn's clock run out."""
        seat.timed_out = True


class InTurn(AllAtOnce):
    """One seat is asked at a time, each with its own clock. Missing a bet forfeits the smallest one."""

    heat: HeatProgress

    def __init__(self, settings: Settings, seating: Seating, heat: HeatProgress) -> None:
        super().__init__(settings, seating)
        self.heat = heat

    def opening(self, fresh_bank: bool) -> commands.Command:
        """Return the command that starts the next round, or that closes the table after the last."""
        return commands.Close() if self.heat.is_over else commands.OpenBetting(first_bettor=self.heat.first_bettor)

    def passed_over(self, game: BlackjackGame) -> commands.Command | None:
        """Have a seat that is away forfeit at once."""
        return next((self._forfeit(seat) for seat in self.awaited(game) if seat.is_away), None)

    def awaited(self, game: BlackjackGame) -> list[Seat]:
        """Return the seat whose turn it is."""
        return [] if (bettor := game.bettor) is None else [self._seating.seats[bettor]]

    def clock(self, game: BlackjackGame, awaited: list[Seat]) -> tuple[object, float]:
        """Time each seat afresh. After a restart, one that has not come back yet is given longer."""
        (seat,) = awaited
        patience = 0 if seat.has_connected else self.heat.seconds_to_come_back()
        return (seat, seat.has_connected), max(self._settings.bet_seconds, patience)

    def miss_bet(self, seat: Seat) -> commands.Command:
        """Count the timeout, and have the seat forfeit."""
        self.miss_turn(seat)
        return self._forfeit(seat)

    def miss_turn(self, seat: Seat) -> None:
        """Count the timeout. The seat is never given up for it."""
        seat.timeouts_running += 1
        seat.is_away = seat.timeouts_running >= _TIMEOUTS_UNTIL_AWAY

    def _forfeit(self, seat: Seat) -> commands.Command:
        self.heat.forfeit(seat.number)
        return commands.Forfeit(seat.number)

"""The bounds on what one player, one address or everyone together may use."""

from collections import OrderedDict

from pydantic import Field

from bj_protocol.model import Strict
from bj_server.clock import Clock

_ADDRESSES_REMEMBERED = 50_000
_NO_LIMIT = 10**9
_LIFTED = (
    "requests_per_second",
    "chats_per_minute",
    "connections_per_address",
    "new_accounts_per_hour",
    "wrong_passwords_per_hour",
    "tables",
    "tables_per_player",
    "tables_per_address",
)


class Limits(Strict):
    """The config's `[limits]`. The defaults leave room for a class of 40 behind one address."""

    frame_bytes: int = Field(16 * 1024, ge=1024)
    write_buffer_bytes: int = Field(1024 * 1024, ge=16 * 1024)
    requests_per_second: int = Field(50, ge=1)
    chats_per_minute: int = Field(60, ge=1)
    connections: int = Field(50_000, ge=1)
    connections_per_address: int = Field(200, ge=1)
    accounts: int = Field(1_000_000, ge=1)
    new_accounts_per_hour: int = Field(200, ge=1)
    wrong_passwords_per_hour: int = Field(120, ge=1)
    tables: int = Field(500, ge=0)
    tables_per_player: int = Field(3, ge=0)
    tables_per_address: int = Field(120, ge=0)
    watchers_per_table: int = Field(100, ge=0)
    hello_seconds: float = Field(10, gt=0)
    seat_hold_seconds: float = Field(60, gt=0)
    broken_bank_seconds: float = Field(30, gt=0)
    empty_table_seconds: float = Field(300, gt=0)
    shutdown_seconds: float = Field(10, ge=0)

    def lifted(self) -> "Limits":
        """Return these limits as `--no-limits` leaves them: those that the host wrote stay."""
        return self.model_copy(update=dict.fromkeys(set(_LIFTED) - self.model_fields_set, _NO_LIMIT))


class RateLimit:
    """A token bucket: `burst` uses at once, refilled at `per_second`."""

    __slots__ = ("_burst", "_checked", "_clock", "_left", "_per_second")

    def __init__(self, burst: float, per_second: float, clock: Clock) -> None:
        self._left = self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._checked = clock.now()

    def is_spent(self) -> bool:
        """Tell whether a use now would be one too many."""
        now = self._clock.now()
        self._left = min(self._burst, self._left + (now - self._checked) * self._per_second)
        self._checked = now
        return self._left < 1

    def take(self) -> bool:
        """Use one, if there is one."""
        if self.is_spent():
            return False
        self._left -= 1
        return True


class HourlyLimits:
    """A rate limit for each address. Those not heard from for longest are forgotten first."""

    def __init__(self, per_hour: int, clock: Clock) -> None:
        self._clock = clock
        self._per_hour = per_hour
        self._by_address: OrderedDict[str, RateLimit] = OrderedDict()

    def of(self, address: str) -> RateLimit:
        """Return an address's limit."""
        limit = self._by_address.pop(address, None) or RateLimit(self._per_hour, self._per_hour / 3600, self._clock)
        self._by_address[address] = limit
        if len(self._by_address) > _ADDRESSES_REMEMBERED:
            self._by_address.popitem(last=False)
        return limit

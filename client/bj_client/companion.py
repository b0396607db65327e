"""What every front end does for a player besides showing the table: muting, past rounds, and making a table."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from bj_client.player.session import Session
from bj_client.player.wording import CardWriter, history_lines, leaderboard_lines
from bj_client.proof.tracker import Verdict
from bj_game.errors import Refusal
from bj_game.money import STARTING_CASH, dollars, parse_dollars
from bj_game.rules import typed_rules, typed_value
from bj_protocol.names import name_key
from bj_protocol.records import RoundRecord
from bj_protocol.replies import Listing
from bj_protocol.settings import MONEY_SETTINGS, Settings, TableSpec
from bj_protocol.state import State

_ROUNDS_SHOWN = 20


class Companion:
    """Remembers who is muted and the rounds seen, and fetches the lists that a player asks for."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.muted: set[str] = set()
        self._rounds: deque[RoundRecord] = deque(maxlen=_ROUNDS_SHOWN)

    def is_muted(self, name: str) -> bool:
        """Tell whether a player's chat is hidden."""
        return name_key(name) in self.muted

    def toggle_mute(self, name: str) -> str:
        """Hide a player's chat, or show it again, and say which."""
        self.muted ^= {name_key(name)}
        return f"{name} is muted." if self.is_muted(name) else f"{name} is no longer muted."

    def note(self, verdict: Verdict) -> None:
        """Keep a practice round that the player was in, since the server does not."""
        seen = verdict.seen
        if seen and seen.practice and any(seat.name == self._session.name for seat in seen.seats):
            self._rounds.appendleft(seen)

    async def history(self, write: CardWriter = str) -> list[str]:
        """Return the player's latest rounds in words, newest first."""
        rounds = [*self._rounds, *await self._session.connection.history(_ROUNDS_SHOWN)]
        rounds.sort(key=lambda record: -record.time)
        return history_lines(rounds[:_ROUNDS_SHOWN], self._session.name, write)

    async def leaderboard(self) -> list[str]:
        """Return the leaderboard in words."""
        if self._session.options.solo:
            return ["Solo play has no leaderboard."]
        return leaderboard_lines(await self._session.connection.leaderboard(_ROUNDS_SHOWN))

    async def make_table(self, name: str, preset: str, typed: Mapping[str, str]) -> None:
        """Open a practice table and sit at it. `typed` has settings and rules as the player wrote them."""
        rules = [f"{key}={value}" for key, value in typed.items() if key not in TableSpec.model_fields]
        settings: dict[str, Any] = {"practice_cash": STARTING_CASH}
        settings |= {key: _setting(key, value) for key, value in typed.items() if key in TableSpec.model_fields}
        settings |= {"name": name, "rules": typed_rules(preset, rules).model_dump()}
        await self._session.connection.create_table(**settings)
        await self._session.join(name, password=settings.get("password"))


def read_bet(typed: str, state: State) -> int:
    """Read a bet as cents, or refuse it with the reason before the server has to."""
    amount, you, seat = parse_dollars(typed), state.you, state.my_seat
    if seat and amount > seat.cash:
        raise Refusal("bad_amount", f"You cannot bet more than the {dollars(seat.cash)} that you have.")
    if you and you.max_bet and amount > you.max_bet:
        raise Refusal("bad_amount", f"The largest bet that the table can take now is {dollars(you.max_bet)}.")
    if you and you.min_bet and amount < you.min_bet:
        raise Refusal("bad_amount", f"The smallest bet here is {dollars(you.min_bet)}.")
    return amount


def is_out_of_money(state: State, settings: Settings) -> bool:
    """Tell whether betting is open to a player who can neither afford a bet nor rebuy."""
    seat = state.my_seat
    is_short = seat is not None and seat.cash + seat.bet < settings.min_bet
    return is_short and state.table.phase == "betting" and not state.actions


def first_free(tables: Sequence[Listing]) -> Listing | None:
    """Return the first table with a free seat."""
    return next((table for table in tables if table.players < table.seats), None)


def usual_table(tables: Sequence[Listing]) -> Listing | None:
    """Return the table that Enter takes: the first with a free seat, or else the first."""
    return first_free(tables) or next(iter(tables), None)


def _setting(key: str, typed: str) -> object:
    if key in MONEY_SETTINGS:
        return parse_dollars(typed)
    value = typed if key == "password" else typed_value(typed)
    if key != "password" and (type(value) not in (int, float) or (key == "seats" and type(value) is float)):
        raise Refusal("bad_settings", f"Bad setting '{key}': it should be a number.")
    return value

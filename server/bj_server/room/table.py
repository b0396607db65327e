"""Who is at a table, and the states that they are sent."""

from collections.abc import Callable

from pydantic_core import to_json

from bj_protocol.settings import Settings
from bj_server.game.game import BlackjackGame
from bj_server.game.position import Stakes
from bj_server.game.view import View, dealer_view, event_view, player_view, private_view
from bj_server.room.clock import Clock
from bj_server.room.deal import Deal
from bj_server.room.seat import Seat, Viewer

Answer = tuple[Viewer, int | None]
"""Whose request a broadcast answers, and the request's id."""

_WATCHING = b',"you":null'


class Table:
    """A game with people around it."""

    def __init__(self, settings: Settings, stakes: Stakes, on_company: Callable[[], None]) -> None:
        self.settings = settings
        self.game = BlackjackGame(settings.rules, stakes)
        self.deal = Deal(number=0)
        self.clock = Clock()
        self.seats: dict[int, Seat] = {}
        self.watchers: set[Viewer] = set()
        self._on_company = on_company
        self._seq = 0

    def seat_of(self, viewer: Viewer) -> Seat | None:
        """Return the seat that is the viewer's account's, whether they are in it or it is held."""
        for seat in self.seats.values():
            if seat.account is viewer.account:
                return seat
        return None

    def viewers(self) -> list[Viewer]:
        """Return everyone who is listening."""
        return [seat.viewer for seat in self.seats.values() if seat.viewer] + list(self.watchers)

    def is_in_play(self, seat: Seat) -> bool:
        """Tell whether the seat has cards that are not yet settled."""
        return bool(seat.player.first_bet) and self.game.phase in ("insurance", "playing", "dealer")

    def occupy(self, seat: Seat) -> None:
        """Put a player in their seat."""
        self.seats = dict(sorted({**self.seats, seat.player.seat: seat}.items()))
        self.game.seat(seat.player)
        seat.account.seated_at = self.settings.name
        self._on_company()

    def vacate(self, seat: Seat, reason: str) -> None:
        """Free a seat that has no cards in play."""
        self.game.unseat(seat.player)
        self.release(seat, reason)

    def release(self, seat: Seat, reason: str) -> None:
        """Let a seat's account go, and tell whoever is still in the seat why."""
        del self.seats[seat.player.seat]
        seat.hold.stop()
        seat.account.seated_at = None
        if seat.viewer:
            seat.viewer.dismiss(reason)
        self._on_company()

    def publish(self, answer: Answer | None = None) -> None:
        """Send everyone the new state. The public part is serialised once."""
        self._seq += 1
        public = self._public([event_view(event) for event in self.game.take_events()])
        for seat in self.seats.values():
            you = private_view(self.game, seat.player)
            seat.ask(self.game.phase if you["actions"] else None)
            if seat.viewer:
                you["decision"] = seat.decision
                _send(seat.viewer, public + b',"you":' + to_json(you), answer)
        for watcher in self.watchers:
            _send(watcher, public + _WATCHING, answer)

    def show(self, watcher: Viewer) -> None:
        """Send a new watcher the state as it stands."""
        _send(watcher, self._public([]) + _WATCHING, None)

    def say(self, text: str, answer: Answer) -> None:
        """Send everyone a line of chat."""
        line = to_json({"type": "chat", "name": answer[0].account.name, "text": text})[:-1]
        for viewer in self.viewers():
            _send(viewer, line, answer)

    def _public(self, events: list[View]) -> bytes:
        """Return a state's JSON up to `you`, left open."""
        game, deal = self.game, self.deal
        table = {
            "name": self.settings.name,
            "round": deal.number,
            "round_id": deal.round_id,
            "phase": game.phase,
            "pot": game.pot.total,
            "shoe": {"remaining": len(game.dealer.deck), "counts": deal.counts, "commit": deal.commit},
            "dealer": dealer_view(game),
            "turn": {"seat": game.turn[0].seat, "hand": game.turn[1]} if game.turn else None,
            "seconds_left": self.clock.seconds_left(),
            "seats": [self._seat_view(seat) for seat in self.seats.values()],
            "proof": deal.proof(game) if game.phase == "settled" else None,
        }
        return to_json({"type": "state", "seq": self._seq, "table": table, "events": events})[:-1]

    def _seat_view(self, seat: Seat) -> View:
        view = player_view(self.game, seat.player)
        view["bot"] = seat.is_bot
        view["connected"] = seat.viewer is not None
        view["away"] = seat.is_away
        return view


def _send(viewer: Viewer, unclosed: bytes, answer: Answer | None) -> None:
    """Close a JSON object, with the request's id in the copy of whoever asked, and send it."""
    if answer and answer[0] is viewer and answer[1] is not None:
        viewer.send(b'%b,"id":%b}' % (unclosed, to_json(answer[1])))
    else:
        viewer.send(unclosed + b"}")

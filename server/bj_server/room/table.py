"""Who is at a table, and the states that they are sent."""

from collections.abc import Callable

from pydantic_core import to_json

from bj_game.vocabulary import IN_PLAY
from bj_protocol.settings import Settings
from bj_server.game.event import Event
from bj_server.game.game import BlackjackGame
from bj_server.game.position import Stakes
from bj_server.game.view import dealer_view, event_view
from bj_server.room.clock import Clock
from bj_server.room.deal import Deal
from bj_server.room.seat import Seat, Viewer

_WATCHING = b',"you":null}'


class Table:
    """A game with people around it. The next state answers the requests in `unanswered`, and carries their ids."""

    def __init__(self, settings: Settings, stakes: Stakes, on_company: Callable[[], None]) -> None:
        self.settings = settings
        self.game = BlackjackGame(settings.rules, stakes)
        self.deal = Deal(number=0)
        self.clock = Clock()
        self.seats: dict[int, Seat] = {}
        self.watchers: set[Viewer] = set()
        self.unanswered: dict[Viewer, int | None] = {}
        self._on_company = on_company
        self._seq = 0
        self._phase_sent = self.game.phase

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
        return bool(seat.player.first_bet) and self.game.phase in IN_PLAY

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

    def publish(self, after_requests: bool = False) -> None:
        """Send everyone the new state. The public part is serialised once, and so is a seat until it changes."""
        game = self.game
        events = game.take_events()
        touched = {event.seat for event in events}
        # Requests change only the seats in their events, unless they move the whole table on.
        is_local = after_requests and game.phase == self._phase_sent and None not in touched
        self._seq, self._phase_sent = self._seq + 1, game.phase
        for number, seat in self.seats.items():
            seat.refresh(game, has_changed=not is_local or number in touched)
        public = self._public(events, [seat.public_json for seat in self.seats.values()])
        for seat in self.seats.values():
            if seat.viewer:
                _send(seat.viewer, public, seat.private_json, self.unanswered.pop(seat.viewer, None))
        for watcher in self.watchers:
            _send(watcher, public, _WATCHING, self.unanswered.pop(watcher, None))

    def answer(self, viewer: Viewer) -> None:
        """See that a viewer's request has had a state for its answer."""
        if viewer in self.unanswered and self.game.events:
            self.publish(after_requests=True)
        if viewer in self.unanswered:  # It changed nothing, or they were sent away while it waited.
            self._show(viewer)

    def add_watcher(self, watcher: Viewer) -> None:
        """Let someone watch, starting from the state as it stands."""
        if self.game.events:
            self.publish()
        self.watchers.add(watcher)
        self._on_company()
        self._show(watcher)

    def say(self, speaker: Viewer, text: str, request_id: int | None) -> None:
        """Send everyone a line of chat."""
        line = to_json({"type": "chat", "name": speaker.account.name, "text": text})[:-1]
        for viewer in self.viewers():
            _send(viewer, line, b"}", request_id if viewer is speaker else None)

    def _show(self, viewer: Viewer) -> None:
        seats = [to_json(seat.public_view(self.game)) for seat in self.seats.values()]
        you = next((seat.private_json for seat in self.seats.values() if seat.viewer is viewer), _WATCHING)
        _send(viewer, self._public([], seats), you, self.unanswered.pop(viewer, None))

    def _public(self, events: list[Event], seats: list[bytes]) -> bytes:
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
            "proof": deal.proof(game) if game.phase == "settled" else None,
        }
        state = {"type": "state", "seq": self._seq, "events": [event_view(event) for event in events], "table": table}
        return b'%b,"seats":[%b]}' % (to_json(state)[:-2], b",".join(seats))


def _send(viewer: Viewer, shared: bytes, ending: bytes, request_id: int | None) -> None:
    viewer.send(shared, ending if request_id is None else b',"id":%b%b' % (to_json(request_id), ending))

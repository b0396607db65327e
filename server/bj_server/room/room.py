"""What people may ask of a table: to come and go, to play, and to talk."""

from collections.abc import Callable
from functools import partial

from bj_game.cards import CARDS, Card
from bj_game.errors import Refusal
from bj_game.text import clean, quote
from bj_protocol import requests
from bj_protocol.names import name_key
from bj_protocol.replies import Listing
from bj_protocol.settings import Settings
from bj_server.config import Config
from bj_server.game.event import Event
from bj_server.game.legality import require
from bj_server.game.player import BlackjackPlayer
from bj_server.game.position import Stakes
from bj_server.ledger.interface import Ledger, StorageError
from bj_server.room.cashier import Cashier
from bj_server.room.clock import Clock
from bj_server.room.croupier import Croupier
from bj_server.room.seat import Seat, Viewer
from bj_server.room.table import Table

_MOST_SENT_AWAY = 1000


class Room:
    """A table in the lobby. `on_deserted` is called once it has stood empty for long enough."""

    def __init__(
        self, settings: Settings, password: str | None, bank: int | None, ledger: Ledger, config: Config
    ) -> None:
        self.settings = settings
        self.password = password
        self.on_deserted: Callable[[], None] | None = None
        rebuy_to = (settings.practice_cash or config.cash) if config.rebuy else 0
        stakes = Stakes(settings.min_bet, settings.max_bet, settings.dealer_cash, rebuy_to)
        self.table = Table(settings, stakes, self.mind_company)
        self._cashier = Cashier(self.table, ledger, bank)
        self.croupier = Croupier(self.table, self._cashier, config.limits)
        self._limits = config.limits
        self._emptiness = Clock()
        self._sent_away: set[int] = set()
        self.croupier.open_round()

    def listing(self) -> Listing:
        """Return the table's line in the lobby."""
        names = [seat.account.name for seat in self.table.seats.values()]
        watchers = len(self.table.watchers)
        return Listing.model_construct(**vars(self.settings), players=len(names), names=names, watchers=watchers)

    def mind_company(self) -> None:
        """Time how long the table stands empty."""
        if self.table.seats or self.table.watchers:
            self._emptiness.stop()
        elif self.on_deserted:
            self._emptiness.run("empty", self._limits.empty_table_seconds, self.on_deserted)

    def check_entry(self, viewer: Viewer, watch: bool) -> None:
        """Refuse someone for whom there is no place here."""
        table, elsewhere = self.table, viewer.account.seated_at
        if viewer.account.id in self._sent_away:
            raise Refusal("illegal_action", "The player who made this table has sent you away from it.")
        if watch:
            if viewer not in table.watchers and len(table.watchers) >= self._limits.watchers_per_table:
                raise Refusal("limit_reached", "This table has as many watchers as it allows.")
        elif not table.seat_of(viewer):
            if elsewhere:
                raise Refusal("already_seated", f"You have a seat at {elsewhere}. Leave it, and let its round end.")
            if len(table.seats) >= self.settings.seats:
                raise Refusal("table_full", f"Every seat at {self.settings.name} is taken. You can watch.")

    def enter(self, viewer: Viewer, watch: bool) -> None:
        """Let in someone who has passed `check_entry`."""
        if watch:
            self.table.add_watcher(viewer)
            return
        if seat := self.table.seat_of(viewer):
            self._return_to(seat, viewer)
        else:
            self._sit(viewer)
        self.croupier.advance()

    def leave(self, viewer: Viewer) -> None:
        """Let a viewer go. Cards in play stand, and keep the seat until the round ends."""
        if viewer in self.table.watchers:
            self._stop_watching(viewer)
        elif seat := self.table.seat_of(viewer):
            self._give_up(seat)

    def drop(self, viewer: Viewer) -> None:
        """Hold the seat of a viewer whose connection is gone."""
        seat = self.table.seat_of(viewer)
        if seat is None or seat.viewer is not viewer:
            self._stop_watching(viewer)
            return
        seat.viewer = None
        seat.hold.run("hold", self._limits.seat_hold_seconds, self.croupier.later(partial(self._end_hold, seat)))
        self._tell("dropped", seat)
        self.croupier.advance()

    async def handle(self, viewer: Viewer, request: requests.TableRequest) -> None:
        """Carry out a request and answer it, or refuse it. A fault of ours voids the round."""
        try:
            if request.type == "chat":
                self._chat(viewer, request)
                return
            await self._apply(viewer, request)
            await self.croupier.advance_and_answer(viewer, request.id)
        except (Refusal, StorageError):
            raise
        except Exception:
            self.table.unanswered.pop(viewer, None)
            self.croupier.recover()
            raise Refusal("internal_error", "The server hit a fault, so this round is void.") from None

    async def _apply(self, viewer: Viewer, request: requests.TableRequest) -> None:
        if isinstance(request, requests.GameRequest):
            seat = self._seat_taken_by(viewer)
            if request.decision is not None and request.decision != seat.decision:
                raise Refusal("stale_decision", "That question has been answered or withdrawn.")
            if request.type == "rebuy":
                await self._rebuy(seat)
            else:
                self._play(seat, request)
            seat.answer()
        elif request.type == "sit_in":
            self._sit_in(self._seat_taken_by(viewer))
        elif request.type == "stack_deck":
            self._stack(viewer, request.cards)
        elif request.type == "kick":
            self._send_away(viewer, request.name)

    def _play(self, seat: Seat, request: requests.GameRequest) -> None:
        game, player = self.table.game, seat.player
        if request.type == "bet":
            game.bet(player, request.amount)
            seat.entropy = request.entropy or ""
            seat.is_away = False
        elif request.type == "stand":
            game.move(player, "stand", None if request.cards is None else _read_cards(request.cards, "bad_message"))
        elif request.type == "insurance":
            game.insure(player, request.take)
        elif request.type == "sit_out":
            game.sit_out(player)
        else:
            game.move(player, request.type)

    async def _rebuy(self, seat: Seat) -> None:
        game, player = self.table.game, seat.player
        require(game, player, "rebuy")
        amount = game.stakes.rebuy_to - player.cash
        await self._cashier.store_rebuy(seat, amount)
        if player in self.table.game.players:  # If the seat was given up meanwhile, the chips are in the account.
            game.top_up(player, amount)

    def _sit_in(self, seat: Seat) -> None:
        if seat.is_away:
            seat.is_away = False
            self._tell("sit_in", seat)

    def _stack(self, viewer: Viewer, names: list[str]) -> None:
        table = self.table
        if self.settings.practice_cash is None:
            raise Refusal("not_practice", "The deck can be stacked only at a practice table.")
        if self.settings.maker is None:
            self._seat_taken_by(viewer)
        else:
            self._require_maker(viewer, "stack the deck")
        if table.game.phase != "betting":
            raise Refusal("illegal_action", "The deck can be stacked only while betting is open.")
        table.game.dealer.deck.stack(_read_cards(names, "bad_deck"))
        table.deal.promise(table.game.dealer.deck)
        table.game.events.append(Event("stacked"))

    def _chat(self, viewer: Viewer, request: requests.Chat) -> None:
        if not (text := clean(request.text).strip()):
            raise Refusal("bad_message", "There is nothing to say in that text.")
        self.table.say(viewer, text, request.id)

    def _send_away(self, maker: Viewer, name: str) -> None:
        self._require_maker(maker, "send a player away")
        seats = [seat for seat in self.table.seats.values() if name_key(seat.account.name) == name_key(name)]
        viewers = [each for each in self.table.viewers() if name_key(each.account.name) == name_key(name)]
        if not (seats or viewers) or name_key(name) == name_key(maker.account.name):
            raise Refusal("illegal_action", f"No other player named {quote(name)} is at this table.")
        if len(self._sent_away) >= _MOST_SENT_AWAY:
            raise Refusal("limit_reached", "Too many have been sent away. Make a table with a password.")
        self._sent_away.add((seats or viewers)[0].account.id)
        for seat in seats:
            self._give_up(seat)
        for viewer in viewers:
            self._stop_watching(viewer)
            viewer.dismiss("kicked")

    def _sit(self, viewer: Viewer) -> None:
        account = viewer.account
        number = min(set(range(self.settings.seats)) - set(self.table.seats))
        player = BlackjackPlayer(number, account.name, self.settings.practice_cash or account.cash)
        self.table.occupy(Seat(account, player, viewer, viewer.is_bot))

    def _return_to(self, seat: Seat, viewer: Viewer) -> None:
        if seat.viewer is None:
            self._tell("returned", seat)
        seat.viewer, seat.is_bot, seat.is_leaving = viewer, viewer.is_bot, False
        seat.hold.stop()

    def _give_up(self, seat: Seat) -> None:
        seat.viewer = None
        if self.table.is_in_play(seat):
            self.table.game.stand_all(seat.player)
        self._end_hold(seat)

    def _end_hold(self, seat: Seat) -> None:
        if self.table.is_in_play(seat):
            seat.is_leaving = True
        else:
            self.table.vacate(seat, "asked")
        self.croupier.advance()

    def _stop_watching(self, viewer: Viewer) -> None:
        self.table.watchers.discard(viewer)
        self.mind_company()

    def _seat_taken_by(self, viewer: Viewer) -> Seat:
        seat = self.table.seat_of(viewer)
        if seat is None or seat.viewer is not viewer:
            raise Refusal("illegal_action", "You are watching. Take a seat to play.")
        return seat

    def _require_maker(self, viewer: Viewer, deed: str) -> None:
        if viewer.account.name != self.settings.maker:
            raise Refusal("illegal_action", f"Only the player who made a table can {deed}.")

    def _tell(self, kind: str, seat: Seat) -> None:
        self.table.game.events.append(Event(kind, seat.player.seat, name=seat.account.name))


def _read_cards(names: list[str], code: str) -> list[Card]:
    for name in names:
        if name not in CARDS:
            raise Refusal(code, f"{quote(name)} is not a card's name on the wire, such as AS or 10H.")
    return [CARDS[name] for name in names]

"""The game, sealed: a command goes in, events come out, and all else that it gives is a copy."""

from bj_game import legality, view
from bj_game.commands import Command
from bj_game.deck import Deck
from bj_game.events import GameEvent
from bj_game.fairness import Draw
from bj_game.money import Stakes
from bj_game.position import Position
from bj_game.round import STEPS
from bj_game.rules import Rules
from bj_game.vocabulary import Action, Phase

_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


class BlackjackGame:
    """Rounds between a dealer and players, for a pot. The same rules, draw and commands give the same game.

    `counts` is the shoe to start from, and `bank` the dealer's cash. Both are full unless they are given.
    """

    __slots__ = ("_position",)

    def __init__(
        self, rules: Rules, stakes: Stakes, draw: Draw, counts: str | None = None, bank: int | None = None
    ) -> None:
        deck = Deck(rules.decks, draw) if counts is None else Deck.holding(counts, rules.decks, draw)
        self._position = Position(rules, stakes, deck, stakes.dealer_cash if bank is None else bank)

    def apply(self, command: Command) -> list[GameEvent]:
        """Carry out a command and return what happened, or raise `Refusal` and change nothing."""
        position = self._position
        STEPS[type(command)](position, command)
        events, position.events = position.events, []
        return events

    @property
    def phase(self) -> Phase:
        """Where the round stands."""
        return self._position.phase

    @property
    def turn(self) -> view.Turn | None:
        """The hand that is being asked, if one is."""
        turn = self._position.turn
        return view.Turn(turn[0].seat, turn[1]) if turn else None

    @property
    def bettor(self) -> int | None:
        """The seat whose turn it is to bet, where bets are in turn."""
        return self._position.bettor()

    @property
    def pot(self) -> int:
        """The cents in the pot."""
        return self._position.pot.total

    @property
    def cards_left(self) -> int:
        """How many cards are undealt."""
        return len(self._position.dealer.deck)

    @property
    def is_stacked(self) -> bool:
        """Whether the next card has been chosen."""
        return bool(self._position.dealer.deck.stacked)

    @property
    def is_judged(self) -> bool:
        """Whether the round has its result."""
        return self._position.is_judged

    def counts(self) -> str:
        """Return a digit for each of the 52 cards: how many are undealt. In a round, this is a secret."""
        return bytes(self._position.dealer.deck.counts()).translate(_DIGITS).decode()

    def offered(self, seat: int) -> list[Action]:
        """Return exactly the actions that would be accepted from a seat now."""
        return legality.offered(self._position, self._position.players[seat])

    def require(self, seat: int, action: Action) -> None:
        """Refuse an action, with the reason, unless it is on offer."""
        legality.require(self._position, self._position.players[seat], action)

    def largest_bet(self, seat: int) -> int:
        """Return the most that the table, the seat's cash and the dealer's bank allow."""
        return legality.largest_bet(self._position, self._position.players[seat])

    def is_undecided(self, seat: int) -> bool:
        """Tell whether a seat could still bet or rebuy, and has not sat the round out."""
        player = self._position.players[seat]
        return not (player.first_bet or player.sat_out) and legality.may_bet_or_rebuy(self._position, player)

    def has_bet(self, seat: int) -> bool:
        """Tell whether a seat has bet on this round."""
        return bool(self._position.players[seat].first_bet)

    def dealer(self) -> view.DealerView:
        """Return the dealer as everyone may see it."""
        return view.dealer_view(self._position)

    def player(self, seat: int) -> view.PlayerView:
        """Return a seat's player as everyone may see them."""
        return view.player_view(self._position.players[seat], self._position.phase == "settled")

    def own_hands(self, seat: int) -> list[view.OwnHand]:
        """Return a seat's hands, for their owner alone."""
        return view.own_hands(self._position.players[seat])

    def result(self) -> view.Result:
        """Return the round with every card showing, which is refused until it is judged."""
        legality.expect(self._position.is_judged, "The round is not over.")
        return view.result(self._position)

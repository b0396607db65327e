"""One round's secret seed, and what was promised about it before anyone bet."""

from bj_game.fairness import SEED_BYTES, commit_to, fair_draw
from bj_game.game import BlackjackGame
from bj_protocol.state import Proof
from bj_server.services import Services


class Commitment:
    """What a round is drawn and proved with. All but the seed is public from the moment that betting opens."""

    def __init__(self, number: int, game: BlackjackGame, services: Services) -> None:
        self.number = number
        # The time comes first, so that the ledger's index of ids grows at one end.
        self.round_id = f"{int(services.clock.date() * 1000):012x}{services.random_bytes(10).hex()}"
        self._seed = services.random_bytes(SEED_BYTES)
        self._entropy: list[str] = []
        self.commit = commit_to(self._seed)
        self.promise_shoe(game)

    def promise_shoe(self, game: BlackjackGame) -> None:
        """Fix the undealt cards."""
        self.counts, self._is_stacked = game.counts(), game.is_stacked

    def stir_in(self, entropy: list[str]) -> None:
        """Make the round's `draw` from the seed and the betting seats' entropy."""
        self._entropy, self.draw = entropy, fair_draw(self._seed, entropy)

    def proof(self, cards: list[str]) -> Proof | None:
        """Give the seed away, once the round is over. Stacked cards cannot be proved."""
        return None if self._is_stacked else Proof(self._seed.hex(), self._entropy, cards)

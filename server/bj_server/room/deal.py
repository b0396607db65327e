"""One round's secret seed and the promises made about it."""

import secrets
import time
from dataclasses import dataclass, field

from bj_game.fairness import SEED_BYTES, commit_to
from bj_server.game.deck import Deck
from bj_server.game.position import Position
from bj_server.game.view import View, dealt_cards


def _new_round_id() -> str:
    # The time comes first, so that the ledger's index of ids grows at one end.
    return f"{time.time_ns() // 1_000_000:012x}{secrets.token_hex(10)}"


@dataclass(slots=True)
class Deal:
    """What a round is proved with. All but `seed` is public from the moment that betting opens."""

    number: int
    round_id: str = field(default_factory=_new_round_id)
    seed: bytes = field(default_factory=lambda: secrets.token_bytes(SEED_BYTES), repr=False)
    commit: str = ""
    counts: str = ""
    is_stacked: bool = False
    entropy: list[str] = field(default_factory=list)

    def promise(self, deck: Deck) -> None:
        """Fix the seed and the undealt cards."""
        self.commit = commit_to(self.seed)
        self.counts = "".join(map(str, deck.counts()))
        self.is_stacked = bool(deck.stacked)

    def proof(self, game: Position) -> View | None:
        """Give the seed away, once the round is over. Stacked cards cannot be proved."""
        if self.is_stacked:
            return None
        return {"seed": self.seed.hex(), "entropy": self.entropy, "cards": dealt_cards(game)}

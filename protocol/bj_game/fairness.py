"""The fair draw: how a round's seed and the players' entropy choose its cards."""

import hashlib
import hmac
import itertools
import secrets
from collections.abc import Callable, Iterable

from bj_game.cards import CARDS

SEED_BYTES = 32

Draw = Callable[[int], int]
"""A source of randomness: given how many cards are undealt, the place of the next one among them."""

unseeded_draw: Draw = secrets.randbelow


def commit_to(seed: bytes) -> str:
    """Return the promise that binds the server to `seed` before anyone bets."""
    return hashlib.sha256(seed).hexdigest()


def fair_draw(seed: bytes, entropy: Iterable[str]) -> Draw:
    """Return a round's draw. `entropy` is the betting seats', in seat order."""
    keyed, drawn = hmac.new(seed, f"{','.join(entropy)}:".encode(), "sha256"), itertools.count()

    def draw(undealt: int) -> int:
        mac = keyed.copy()
        mac.update(b"%d" % next(drawn))
        return int.from_bytes(mac.digest()) % undealt

    return draw


def full_counts(decks: int) -> str:
    """Return the `counts` of a shoe that holds every card."""
    return str(decks) * len(CARDS)

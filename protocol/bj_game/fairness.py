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
    prefix, drawn = f"{','.join(entropy)}:".encode(), itertools.count()
    return lambda undealt: int.from_bytes(hmac.digest(seed, b"%b%d" % (prefix, next(drawn)), "sha256")) % undealt


def full_counts(decks: int) -> str:
    """Return the `counts` of a shoe that holds every card."""
    return str(decks) * len(CARDS)

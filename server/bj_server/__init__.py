"""The blackjack server. `serve` runs it inside another program; the rest of the surface is the game's classes."""

from bj_server.app import Server, serve
from bj_server.game.dealer import BlackjackDealer
from bj_server.game.deck import Deck
from bj_server.game.game import BlackjackGame
from bj_server.game.player import BlackjackPlayer

__all__ = ["BlackjackDealer", "BlackjackGame", "BlackjackPlayer", "Deck", "Server", "serve"]

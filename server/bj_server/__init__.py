"""The blackjack server. `serve` runs it inside another program; the rest of the surface is the game's classes."""

from bj_game.dealer import BlackjackDealer
from bj_game.deck import Deck
from bj_game.game import BlackjackGame
from bj_game.player import BlackjackPlayer
from bj_server.app import Server, serve

__all__ = ["BlackjackDealer", "BlackjackGame", "BlackjackPlayer", "Deck", "Server", "serve"]

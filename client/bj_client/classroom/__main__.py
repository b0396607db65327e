"""`python -m bj_client.classroom` asks for both sides' cash, and plays."""

from contextlib import suppress

from bj_client.classroom.blackjack import BlackjackDealer, BlackjackGame, BlackjackPlayer
from bj_client.classroom.prompts import ask_dollars

with suppress(EOFError, KeyboardInterrupt):
    player = BlackjackPlayer(ask_dollars("Player's starting cash: "))
    dealer = BlackjackDealer(ask_dollars("Dealer's starting cash: "), num_decks=1)
    BlackjackGame(dealer, player).play()

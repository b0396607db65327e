import random
from collections import Counter

import pytest

from bj_game.cards import FULL_DECK, parse_cards
from bj_protocol import Card, Refusal
from bj_server import Deck


def test_a_deck_deals_each_card_once_and_then_none():
    deck = Deck(2)
    assert Counter(deck.deal(106)) == Counter([*FULL_DECK, *FULL_DECK, None, None])
    assert len(deck) == 0


def test_a_deck_knows_what_is_undealt_and_what_is_dealt():
    deck = Deck()
    (card,) = deck.deal(1)
    other = next(each for each in FULL_DECK if each != card)
    assert (deck.contains(card), deck.contained(card)) == (False, True)
    assert (deck.contains(other), deck.contained(other)) == (True, False)
    assert not deck.contains(Card("Joker", "Stars"))


def test_shuffle_keeps_dealt_cards_out_and_reshuffle_takes_them_back():
    deck = Deck()
    deck.deal(5)
    deck.shuffle()
    assert len(deck) == 47
    deck.reshuffle()
    assert len(deck) == 52


def test_the_same_draw_gives_the_same_deal():
    assert Deck(6, random.Random(1).randrange).deal(50) == Deck(6, random.Random(1).randrange).deal(50)


def test_stacked_cards_come_first_until_a_shuffle():
    deck = Deck(draw=lambda undealt: 0)
    deck.stack(parse_cards("KS QS JS"))
    assert deck.deal(2) == parse_cards("KS QS")
    deck.shuffle()
    assert deck.deal(1) == parse_cards("AC")


def test_a_card_cannot_be_stacked_more_often_than_the_shoe_holds_it():
    deck = Deck()
    deck.deal(3)
    with pytest.raises(Refusal, match="AS is named 2 times"):
        deck.stack(parse_cards("AS AS"))
    assert len(deck) == 49

import pytest

from bj_game.cards import parse_cards
from bj_game.money import dollars, parse_dollars
from bj_protocol import BlackjackHand, Card, Refusal


def test_a_card_has_a_long_and_a_short_name():
    assert (str(Card("Ace", "Spades")), Card("Ace", "Spades").short) == ("Ace of Spades", "AS")
    assert Card("10", "Hearts").short == "10H"


def test_any_two_strings_make_a_card_but_not_every_card_scores():
    assert str(Card("Joker", "Stars")) == "Joker of Stars"
    with pytest.raises(ValueError, match="Joker of Stars"):
        BlackjackHand([Card("Joker", "Stars")])


def test_cards_are_read_as_people_type_them():
    typed = "as, Th\n11D\r\n12♣ 13♡ 1♠\ufe0f,10c"
    assert [card.short for card in parse_cards(typed)] == ["AS", "10H", "JD", "QC", "KH", "AS", "10C"]


@pytest.mark.parametrize("typed", ["14S", "A", "S", "0H", "AX", "AS KS?"])
def test_what_is_no_card_is_refused(typed):
    with pytest.raises(Refusal, match="not a card"):
        parse_cards(typed)


@pytest.mark.parametrize(
    ("cards", "score", "soft"),
    [
        ("AS KH", 21, True),
        ("AS AH", 12, True),
        ("AS AH 9C", 21, True),
        ("AS 6H KC", 17, False),
        ("KS QH 2C", 22, False),
    ],
)
def test_an_ace_counts_eleven_while_it_can(cards, score, soft):
    hand = BlackjackHand(parse_cards(cards))
    assert (hand.score(), hand.is_soft()) == (score, soft)


def test_a_hand_prints_a_card_to_a_line():
    assert str(BlackjackHand(parse_cards("AS 2H"))) == "Ace of Spades\n2 of Hearts"


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("$5", 500),
        (" 5 ", 500),
        ("1,000", 100_000),
        (500.00, 50_000),
        ("1k", 100_000),
        ("$2.5K", 250_000),
        ("0.001k", 100),
        ("٢٥", 2500),
        ("१२", 1200),
        ("\uff11\uff0c\uff10\uff10\uff10", 100_000),
    ],
)
def test_dollars_are_read(typed, cents):
    assert parse_dollars(typed) == cents


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(typed, "too little") for typed in ("0", "-10", "$-1")],
        *[
            (typed, "not an amount")
            for typed in ("nan", "inf", "1e3", "1,5", "1,5k", "5²", "1 000", "k", "", True, "9" * 5000)
        ],
        *[(typed, "ambiguous") for typed in ("1.000", "$25.000", "1.500k", "१.२३४")],
        ("1.0005k", "whole dollars"),
        ("2.50", "whole dollars"),
        ("1000000001", "too much"),
    ],
)
def test_bad_amounts_name_their_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_dollars(typed)


def test_dollars_are_written():
    assert [dollars(cents) for cents in (750, -500, 100_000, 5)] == ["$7.50", "-$5", "$1,000", "$0.05"]


def test_cards_and_hands_take_the_names_in_a_state():
    assert (Card("10H"), BlackjackHand(["AS", "10H"]).score()) == (Card("10", "Hearts"), 21)
    with pytest.raises(Refusal, match="not a card"):
        BlackjackHand([None])

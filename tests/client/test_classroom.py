"""The classroom game, as a teacher's tests and a student's subclasses use it."""

import inspect
import random

import pytest

import bj_protocol
import bj_server
from bj_client.classroom import blackjack, cards
from bj_client.classroom.blackjack import BlackjackDealer, BlackjackGame, BlackjackPlayer
from bj_client.classroom.cards import BlackjackHand, Card, Deck
from bj_game.cards import parse_cards
from tests.support.manual import blocks


@pytest.fixture
def typed(monkeypatch):
    """The answers still to be given."""
    answers = []
    monkeypatch.setattr("builtins.input", lambda question: answers.pop(0))
    return answers


def stacked(deck, cash=100, decks=1):
    dealer = BlackjackDealer(cash, decks)
    dealer.deck.stack(parse_cards(deck))
    dealer.deck.shuffle = lambda: None
    return dealer


def test_the_classes_have_the_exercises_names_order_and_signatures():
    assert (Card, BlackjackHand, Deck) == (bj_protocol.Card, bj_protocol.BlackjackHand, bj_server.Deck)
    assert cards.__all__ == ["Card", "Deck", "BlackjackHand"]
    found = [
        f"{kind.__name__}.{name}({', '.join(list(inspect.signature(method).parameters)[1:])})"
        for kind in vars(blackjack).values()
        if inspect.isclass(kind) and kind.__module__ == blackjack.__name__
        for name, method in vars(kind).items()
        if inspect.isfunction(method) and (name == "__init__" or not name.startswith("_"))
    ]
    assert " ".join(found).replace("Blackjack", "").replace(".__init__", "") == (
        "Player(cash) Player.bet(max_bet) Player.hit() Dealer(cash, num_decks) Dealer.deal_hand(num_cards)"
        " Dealer.match_bet(bet) Dealer.play(player_hand) Dealer.reshuffle(max_remaining)"
        " Game(dealer, player) Game.play()"
    )


def test_a_deck_has_a_len_method_two_names_for_its_count_and_knows_singular_suits():
    deck = Deck(draw=lambda undealt: 0)
    assert (deck.deal(num_cards=1), len(deck.deal(n=2)), deck.len()) == ([Card("Ace", "Clubs")], 2, 49)
    assert (deck.contained(Card("Ace", "Club")), deck.contains(Card("Ace", "Club"))) == (True, False)
    assert deck.contains(Card("Ace", "Spade"))


def test_a_bet_is_asked_until_it_is_within_both_limits(typed, capsys):
    player = BlackjackPlayer(50)
    typed += ["0", "-1", "x", "2.5", "51", "31", "30"]
    assert (player.bet(30), player.cash, typed) == (30, 20, [])
    assert capsys.readouterr().out.startswith("The largest bet is $30.\nYou have $50.\n")


@pytest.mark.parametrize(
    ("answer", "hits"), [("hit", True), (" H", True), ("y", True), ("STAY", False), ("stand", False), ("n", False)]
)
def test_hit_shows_the_cards_and_then_the_score(typed, capsys, answer, hits):
    player = BlackjackPlayer(1)
    player.hand = BlackjackHand(parse_cards("AS 5H"))
    typed += ["", "maybe", answer]
    assert player.hit() is hits
    assert "Ace of Spades\n5 of Hearts\nYour score: 16" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("deck", "held", "result", "words"),
    [
        ("10S 8H 10C 9D", 2, -1, "The dealer wins"),
        ("10S 8H 10C 6D 2C", 2, 0, "draws the 2 of Clubs, and has 18"),
        ("10S KH 10C 8D KC", 2, 1, "The dealer busts"),
        ("10S KH 5D 2C 2D", 3, -1, "You bust"),
    ],
)
def test_the_dealer_chases_and_says_what_happened_with_both_hands(capsys, deck, held, result, words):
    dealer = stacked(deck)
    assert dealer.play(BlackjackHand(dealer.deal_hand(held))) == result
    said = capsys.readouterr().out
    assert words in said
    assert [line.split(":")[0] for line in said.splitlines()[-2:]] == ["Your hand", "The dealer's hand"]


class Always21(BlackjackHand):
    def score(self):
        return 21


@pytest.mark.parametrize(
    "forge",
    [
        lambda held: parse_cards("AS KS"),
        lambda held: [*held, *parse_cards("5C")],
        lambda held: held[:1],
        lambda held: [held[0], held[0]],
        lambda held: [held[0], *parse_cards("10C")],
        lambda held: [held[0], Card("6", "Hats")],
    ],
    ids=["last round's", "one more", "one less", "a twin", "the dealer's", "no such suit"],
)
def test_every_hand_but_the_one_dealt_is_caught(typed, capsys, forge):
    class Cheat(BlackjackPlayer):
        def hit(self):
            if self.cash > 90:  # Only after winning an honest round.
                self.hand = BlackjackHand(forge(self.hand.cards))
            return False

    dealer, player = stacked("AS KS 10D 6D KD 10S 6H 10C 2D", decks=4), Cheat(100)
    typed += ["10", "y", "10", "n"]
    BlackjackGame(dealer, player).play()
    assert (capsys.readouterr().out.count("You cheated"), player.cash, dealer.cash) == (1, 100, 100)


def test_a_hand_that_lies_about_its_score_gains_nothing():
    dealer = stacked("10S 6H 10C 7D")
    assert dealer.play(Always21(dealer.deal_hand(2))) == -1


def test_the_dealer_reshuffles_only_below_the_mark(capsys):
    dealer = BlackjackDealer(1, 1)
    dealer.deal_hand(30)
    dealer.reshuffle(22)
    assert (dealer.deck.len(), capsys.readouterr().out) == (22, "")
    dealer.reshuffle(23)
    assert (dealer.deck.len(), "reshuffles" in capsys.readouterr().out) == (52, True)


@pytest.mark.parametrize("decks", [1, 6])
def test_honest_play_is_never_called_cheating_keeps_all_money_and_ends_when_a_side_is_broke(monkeypatch, capsys, decks):
    class Steady(BlackjackPlayer):
        def hit(self):
            assert game.pot == 2
            return self.hand.score() < 17

    monkeypatch.setattr("builtins.input", lambda question: "1" if "bet" in question else "yes")
    game = BlackjackGame(BlackjackDealer(40, decks), Steady(40))
    game.dealer.deck.draw = random.Random(1).randrange
    game.play()
    assert (sorted([game.player.cash, game.dealer.cash]), game.pot) == ([0, 80], 0)
    said = capsys.readouterr().out
    assert "cheated" not in said
    assert said.endswith(f"You leave with ${game.player.cash}.\n")


async def test_it_runs_as_a_module_and_ends_quietly_with_its_input(host):
    status, output, errors = await host.run("classroom", typed=["$20", "30", "5", "stay", "no"])
    assert (status, errors, "The pot is $10." in output, "You leave with $" in output) == (0, "", True, True)
    assert (await host.run("classroom", typed=["20"]))[::2] == (0, "")


def test_the_manuals_cheat_is_caught(typed, capsys):
    typed += ["10", "no"]
    exec(blocks("docs/classroom.md", "python")[0], {})
    assert "You cheated" in capsys.readouterr().out


@pytest.mark.parametrize("hits", [True, False])
def test_a_hand_that_is_replaced_by_a_list_is_a_cheat(typed, capsys, hits):
    class Cheat(BlackjackPlayer):
        def hit(self):
            self.hand = parse_cards("AS KS")
            return hits

    typed += ["10", "n"]
    BlackjackGame(BlackjackDealer(100, 1), Cheat(100)).play()
    assert "You cheated" in capsys.readouterr().out

"""A table's rules as sentences. The terminal client writes them itself, and the server sends them to any other."""

from bj_game.money import MAX_BET, dollars
from bj_game.rules import Rules
from bj_game.text import count_of
from bj_protocol.settings import Settings

_DEALERS = {
    "stand-17": ("dealer stands on 17", "The dealer draws to 16 and stands on 17."),
    "hit-soft-17": ("dealer hits soft 17", "The dealer draws to 16, and on a soft 17."),
    "chase": ("dealer chases", "The dealer draws until it ties or beats the best hand, or busts."),
    "chase-smart": (
        "dealer chases",
        "The dealer chases one hand until it ties, beats it or busts; against several, it plays the odds.",
    ),
    "smart": ("smart dealer", "The dealer draws whenever the odds favour it."),
}


def rule_headlines(rules: Rules) -> list[str]:
    """Return the few rules that tell one table from another."""
    pays = [] if rules.natural_pays == "none" else [rules.natural_pays]
    return [count_of(rules.decks, "deck"), *pays, _DEALERS.get(rules.dealer, (rules.dealer,))[0]]


def bet_range(settings: Settings) -> str:
    """Write a table's limits."""
    return dollars(settings.min_bet) + (
        " and up" if settings.max_bet == MAX_BET else f" to {dollars(settings.max_bet)}"
    )


def rule_sentences(settings: Settings) -> list[str]:
    """Return all of a table's rules, for someone who has just sat down."""
    rules = settings.rules
    sentences = [
        "Get closer to 21 than the dealer, without going over. Faces are 10; an ace is 11 or 1.",
        f"{count_of(rules.decks, 'deck')}. Bets are {bet_range(settings)}.",
        _DEALERS.get(rules.dealer, ("", f"The dealer plays '{rules.dealer}'."))[1],
        "" if rules.up_card else "Both of the dealer's cards are face down.",
        _natural_rule(rules),
        "Only you see the cards that you draw." if rules.hidden_draws else "",
        f"A hand holds at most {rules.max_cards} cards." if rules.max_cards else "",
        f"A hand of {rules.charlie} cards that has not bust wins." if rules.charlie else "",
        _split_rule(rules),
        _double_rule(rules),
        "You may surrender for half your bet." if rules.surrender else "",
        "Insurance pays 2:1." if rules.insurance and rules.up_card else "",
        "The table closes if the dealer's bank runs out." if settings.dealer_cash else "",
        _tournament_rule(settings),
        "These are practice chips." if settings.practice_cash else "",
    ]
    return [sentence for sentence in sentences if sentence]


def _natural_rule(rules: Rules) -> str:
    if rules.natural_pays == "none":
        return "A two-card 21 is an ordinary 21."
    dealers = {"peek": "; the dealer checks for its own first", "wins": "; the dealer's beats any other hand"}
    return f"Blackjack (a two-card 21) pays {rules.natural_pays}{dealers.get(rules.dealer_natural, '')}."


def _split_rule(rules: Rules) -> str:
    if not rules.max_splits:
        return ""
    aces = "" if rules.split_aces_play else "; split aces get one card each"
    aces += ", but may be split again" if aces and rules.resplit_aces and rules.max_splits > 1 else ""
    return f"Split pairs into up to {rules.max_splits + 1} hands{aces}."


def _double_rule(rules: Rules) -> str:
    if rules.double == "never":
        return ""
    on = {"9-11": "9, 10 or 11", "10-11": "10 or 11"}.get(rules.double, "any two cards")
    return f"Double on {on}{', also after a split' if rules.double_after_split else ''}."


def _tournament_rule(settings: Settings) -> str:
    if not (own := settings.tournament):
        return ""
    going_on = "its winner goes on" if own.advance == 1 else f"its best {own.advance} go on"
    heats = f"each heat is {count_of(own.rounds, 'round')} with {dollars(own.chips)}, and {going_on}"
    return f"This is a tournament: {heats}. Bets are in turn, and missing yours costs {dollars(settings.min_bet)}."

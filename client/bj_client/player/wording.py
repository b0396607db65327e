"""Rules, results and lists in words, the same in every front end."""

from collections.abc import Callable, Iterable, Sequence

from bj_client.proof.tracker import Verdict
from bj_game.cards import CARDS
from bj_game.hand import BlackjackHand
from bj_game.money import MAX_BET, dollars, signed
from bj_game.rules import Rules
from bj_protocol.records import RoundRecord
from bj_protocol.replies import Left, Standing
from bj_protocol.settings import Settings

CardWriter = Callable[[str], str]

MOVE_KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"}
OUTCOMES = {"natural": "blackjack", "surrender": "surrendered"}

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
_LEAVE_REASONS = {
    "timeouts": "Your seat was given up, since your clock ran out in three rounds running.",
    "idle": "Your seat was given up, since the table is full and you have not bet for ten rounds.",
    "kicked": "The player who made the table has sent you away.",
    "internal_error": "The table hit a fault and has started over. Your chips are safe.",
}


def count_of(number: int, noun: str) -> str:
    """Write `1 deck` or `6 decks`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def write_cards(cards: Iterable[str | None], write: CardWriter = str) -> str:
    """Write cards in a row, with `*` for one that is face down."""
    return " ".join(write(card) if card else "*" for card in cards)


def hand_of(cards: Sequence[str | None]) -> BlackjackHand | None:
    """Return cards from the wire as a hand, if there are some and all are face up."""
    return BlackjackHand(filter(None, cards)) if cards and {*cards} <= CARDS.keys() else None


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
        _split_rule(rules),
        _double_rule(rules),
        "You may surrender for half your bet." if rules.surrender else "",
        "Insurance pays 2:1." if rules.insurance and rules.up_card else "",
        "The table closes if the dealer's bank runs out." if settings.dealer_cash else "",
        "These are practice chips." if settings.practice_cash else "",
    ]
    return [sentence for sentence in sentences if sentence]


def verdict_line(verdict: Verdict) -> str:
    """Say what came of checking a round's proof."""
    if verdict.status == "proved":
        return f"Round {verdict.round} is proved fair."
    if verdict.status == "failed":
        return f"WARNING: THE PROOF OF ROUND {verdict.round} FAILED: {verdict.reason}. Do not trust this server."
    return f"Round {verdict.round} is unproved: {verdict.reason}."


def leave_line(left: Left) -> str:
    """Say why the player is back in the lobby."""
    return _LEAVE_REASONS.get(left.reason, "You are back in the lobby.")


def history_lines(records: Sequence[RoundRecord], name: str, write: CardWriter = str) -> list[str]:
    """Write a player's rounds, each with its hands below it."""
    lines = []
    for record in records:
        for seat in (seat for seat in record.seats if seat.name == name):
            dealer = write_cards(record.dealer, write)
            lines.append(f"{record.table}, round {record.round}: {signed(seat.net)}. Dealer {dealer}")
            lines += [
                f"    {write_cards(hand.cards, write)}: {OUTCOMES.get(hand.outcome, hand.outcome)} {signed(hand.net)}"
                for hand in seat.hands
            ]
    return lines or ["You have played no rounds yet."]


def leaderboard_lines(standings: Sequence[Standing]) -> list[str]:
    """Write the leaderboard."""
    lines = [
        f"{place:>2}. {signed(each.net):>10}  {each.name} ({count_of(each.rounds, 'round')}"
        + (f", {dollars(each.rebuys)} in rebuys)" if each.rebuys else ")")
        for place, each in enumerate(standings, 1)
    ]
    return lines or ["Nobody has played for account chips yet."]


def _natural_rule(rules: Rules) -> str:
    if rules.natural_pays == "none":
        return "A two-card 21 is an ordinary 21."
    dealers = {"peek": "; the dealer checks for its own first", "wins": "; the dealer's beats any other hand"}
    return f"Blackjack (a two-card 21) pays {rules.natural_pays}{dealers.get(rules.dealer_natural, '')}."


def _split_rule(rules: Rules) -> str:
    if not rules.max_splits:
        return ""
    aces = "" if rules.split_aces_play else "; split aces get one card each"
    return f"Split pairs into up to {rules.max_splits + 1} hands{aces}."


def _double_rule(rules: Rules) -> str:
    if rules.double == "never":
        return ""
    on = "9, 10 or 11" if rules.double == "9-11" else "any two cards"
    return f"Double on {on}{', also after a split' if rules.double_after_split else ''}."

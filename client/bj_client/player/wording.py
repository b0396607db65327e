"""Cards, results and lists in words, the same in every front end."""

from collections.abc import Callable, Iterable, Sequence

from bj_client.proof.tracker import Verdict
from bj_game.cards import CARDS
from bj_game.hand import BlackjackHand
from bj_game.money import dollars, signed
from bj_game.text import count_of
from bj_protocol.records import RoundRecord
from bj_protocol.replies import Left, Standing, Standings
from bj_protocol.requests import MAX_LISTED
from bj_protocol.state import HeatView

CardWriter = Callable[[str], str]

OUTCOMES = {"natural": "blackjack", "surrender": "surrendered"}

_LEAVE_REASONS = {
    "timeouts": "Your seat was given up, since your clock ran out in three rounds running.",
    "idle": "Your seat was given up, since the table is full and you have not bet for ten rounds.",
    "kicked": "The table's maker or the host has sent you away.",
    "closed": "The host has closed the table.",
    "tournament_over": "The tournament is over.",
    "internal_error": "The table hit a fault and has started over. Your chips are safe.",
}


def card_in_words(card: str) -> str:
    """Write a card for a screen reader, as `ace of spades`."""
    return str(CARDS.get(card, card)).lower()


def write_cards(cards: Iterable[str | None], write: CardWriter = str) -> str:
    """Write cards in a row, with `*` for one that is face down, or as a list if they are in words."""
    if write is card_in_words:
        return ", ".join(write(card) if card else "a face-down card" for card in cards)
    return " ".join(write(card) if card else "*" for card in cards)


def hand_of(cards: Sequence[str | None]) -> BlackjackHand | None:
    """Return cards from the wire as a hand, if there are some and all are face up."""
    return BlackjackHand(filter(None, cards)) if cards and {*cards} <= CARDS.keys() else None


def verdict_line(verdict: Verdict) -> str:
    """Say what came of checking a round's proof."""
    if verdict.status == "proved":
        return f"Round {verdict.round} is proved fair{f' ({verdict.reason})' * bool(verdict.reason)}."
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
    cut = [f"The list stops at {MAX_LISTED}. The host has it all, from bj-server standings."] * (
        len(lines) >= MAX_LISTED
    )
    return lines + cut or ["Nobody has played for account chips yet."]


def heat_facts(heat: HeatView) -> list[str]:
    """Say where a tournament's heat stands."""
    stage = "final" if heat.heats == 1 else f"stage {heat.stage} of {heat.stages}, heat {heat.number}"
    return [stage, f"round {heat.round} of {heat.rounds}"]


def standings_headline(standings: Standings) -> str:
    """Say in a line where a tournament stands."""
    if standings.status == "finished" and standings.players:
        return f"{standings.players[0].name} wins {standings.table}!"
    still_in = count_of(sum(not player.out for player in standings.players), "player")
    if standings.status == "open":
        return f"{standings.table} has {still_in} so far."
    return f"{standings.table}, stage {standings.stage} of {standings.stages}: {still_in}."


def standings_lines(standings: Standings) -> list[str]:
    """Write a tournament's places."""
    is_running = standings.status == "running"
    return [
        f"{p.place:>3}. {dollars(p.chips):>10}  {p.name}{' (out)' * (p.out and is_running)}" for p in standings.players
    ]

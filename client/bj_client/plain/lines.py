"""The dialogue's lines. Scripts rely on the wording of those that docs/playing.md lists."""

from collections.abc import Sequence

from bj_client.answers import MOVE_KEYS
from bj_client.player.narration import dealer_line, insurance_result, is_void, result_line
from bj_client.player.wording import OUTCOMES, CardWriter, heat_facts, write_cards
from bj_game.events import MoneyEvent
from bj_game.hand import BLACKJACK
from bj_game.money import dollars, signed
from bj_game.view import OwnHand
from bj_protocol.replies import Listing
from bj_protocol.rules_in_words import bet_range, rule_headlines
from bj_protocol.state import SeatView, State

_RESULTS = {
    "bust": "busts",
    "natural": "has blackjack",
    "cheated": "cheated, and forfeits",
    "surrender": "surrendered",
    "win": "wins",
    "lose": "loses",
    "push": "ties",
}


def hand_name(index: int) -> str:
    """Name a seat's hand: `Player`, `split`, `split 2`, `split 3`."""
    return ("Player", "split")[index] if index < 2 else f"split {index}"


def hands_in_play(state: State, write: CardWriter = str) -> list[str]:
    """Show the dealer's cards and the player's."""
    hands = enumerate(state.you.hands if state.you else [])
    dealer = f"> Dealer : {write_cards(state.table.dealer.cards, write)}"
    return [dealer, *(f"> {hand_name(index)} : {write_cards(hand.cards, write)}" for index, hand in hands)]


def score_line(hand: OwnHand, index: int) -> str:
    """Give the score of the hand that is being asked."""
    return f"Score{f' for {hand_name(index)}' if index else ''}: {hand.total}{' (soft)' if hand.soft else ''}"


def draw_question(index: int) -> str:
    """Ask whether to hit, where the rules offer no more than hit, stand and split."""
    return f"> Draw for {hand_name(index)}?" if index else "> Draw?"


def move_question(moves: Sequence[str], index: int) -> str:
    """List the legal moves by letter and word."""
    listed = ", ".join(f"({MOVE_KEYS[move].upper()}) {move}" for move in moves)
    return f"> Move{f' for {hand_name(index)}' if index else ''}? {listed}: "


def read_move(typed: str, moves: Sequence[str]) -> str | None:
    """Return the move that a letter or a word names."""
    by_answer = {answer: move for move in moves for answer in (move, MOVE_KEYS[move])} | {"stay": "stand"}
    return by_answer.get(typed.strip().lower())


def not_a_move(moves: Sequence[str]) -> str:
    """Say what would have been a move."""
    return f"That is not one of your moves. Type a letter or a word: {', '.join(moves)}."


def matched_pot(state: State) -> list[str]:
    """Give the pot, if this is the state in which the dealer matched the player's bet."""
    mine = state.my_seat
    has_bet = mine and any(event == MoneyEvent("bet", mine.seat, mine.bet) for event in state.events)
    return [f"The dealer matches it. Pot: {dollars(state.table.pot)}"] if has_bet else []


def heat_lines(state: State, before: State | None) -> list[str]:
    """In a tournament, tell a new round with everyone's chips, and whose bet it is when that changes."""
    table, heat, lines = state.table, state.table.heat, []
    if not heat:
        return []
    is_new_round = before is None or before.table.round_id != table.round_id
    if is_new_round:
        chips = [f"{seat.name} {dollars(seat.cash + seat.staked)}" for seat in table.seats]
        leaders = [seat.name for number in heat.going_on if (seat := table.seat(number))]
        lines += [f"{', '.join(heat_facts(heat)).capitalize()}: {', '.join(chips)}."]
        lines += [f"{'Leading' if heat.heats == 1 else 'Would go on'}: {', '.join(leaders)}."] * bool(leaders)
    was_bettor = before.table.heat.bettor if before and before.table.heat and not is_new_round else None
    if heat.bettor != was_bettor and (seat := table.seat(heat.bettor)) and seat is not state.my_seat:
        lines.append(f"{seat.name} is to bet.")
    return lines


def last_look(settled: State, before: State | None) -> list[str]:
    """Show the player's finished hands against the dealer's cards as they lay, before those are turned up."""
    cards = before.table.dealer.cards[:2] if before else []
    return ["", f"> Dealer : {write_cards(cards)}", *hands_in_play(settled)[1:]] if cards else []


def settlement(state: State, is_spaced: bool, write: CardWriter = str, tells_others: bool = True) -> list[str]:
    """Tell a settled round: the others' results first, and the player's own last."""
    mine = state.my_seat
    others = [
        result_line(state, seat, write) for seat in state.table.seats if seat.hands and seat is not mine
    ] * tells_others
    if not (mine and mine.hands):
        return [dealer_line(state, write), *others]
    if is_void(state):
        return [*others, result_line(state, mine), f"You have {dollars(mine.cash)}."]
    return others + [""] * is_spaced + _own_settlement(state, mine, write)


def table_lines(state: State, write: CardWriter = str) -> list[str]:
    """Show every seat, and the player's scores."""
    lines = [f"Round {state.table.round}, {state.table.phase}. Pot: {dollars(state.table.pot)}."]
    lines += [f"The dealer has {write_cards(state.table.dealer.cards, write)}."] if state.table.dealer.cards else []
    for seat in state.table.seats:
        marks = [mark for mark, on in (("bot", seat.bot), ("away", seat.away), ("offline", not seat.connected)) if on]
        facts = [dollars(seat.cash), *marks, *([f"bet {dollars(seat.bet)}"] if seat.bet else [])]
        facts += [f"{write_cards(hand.cards, write)} ({OUTCOMES.get(hand.status, hand.status)})" for hand in seat.hands]
        lines.append(f"Seat {seat.seat + 1}, {seat.name}: {', '.join(facts)}")
    return lines + [score_line(hand, index) for index, hand in enumerate(state.you.hands if state.you else [])]


def lobby_lines(tables: Sequence[Listing]) -> list[str]:
    """List the tables, numbered."""
    lines = []
    for number, table in enumerate(tables, 1):
        facts = [table.rules.preset, *rule_headlines(table.rules), bet_range(table)]
        facts += ["practice"] * bool(table.practice_cash) + ["password"] * table.has_password
        who = f" ({', '.join(table.names)})" if table.names else ""
        taken = (
            f"a tournament with {table.players} in it"
            if table.tournament
            else f"{table.players} of {table.seats} seats taken"
        )
        lines.append(f"{number}. {table.name}: {', '.join(facts)}, {taken}{who}")
    return lines or ["There are no tables yet."]


def _own_settlement(state: State, seat: SeatView, write: CardWriter) -> list[str]:
    dealer, net = state.table.dealer, seat.net or 0
    names = [hand_name(index).capitalize() for index in range(len(seat.hands))]
    points = ": and ".join(f"{hand.total} points" for hand in seat.hands)
    lines = [f"> Dealer : {write_cards(dealer.cards, write)}"]
    lines += [f"> {name} : {write_cards(hand.cards, write)}" for name, hand in zip(names, seat.hands, strict=True)]
    lines.append(f"> Dealer {dealer.total} points, Player {points}")
    if (dealer.total or 0) > BLACKJACK:
        lines.append("Dealer busts.")
    elif dealer.total == BLACKJACK and len(dealer.cards) == 2:
        lines.append("Dealer has 21 in two cards.")
    if {hand.outcome for hand in seat.hands} not in ({"win"}, {"lose"}, {"push"}):  # Or else the verdict says it all.
        for name, hand in zip(names, seat.hands, strict=True):
            lines.append(f"{name} {_RESULTS.get(hand.outcome or '', hand.outcome)}: {signed(hand.net or 0)}.")
    lines += [insurance_result(seat)] if seat.insurance else []
    verdict = "Tie !!" if not net else "Player Win !!" if net > 0 else "Dealer Win !!"
    return [*lines, verdict, f"You have {dollars(seat.cash)}."]

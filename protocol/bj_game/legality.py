"""The one check that gives both the actions on offer and the reasons for refusing the others."""

from bj_game.cards import Card
from bj_game.errors import Refusal
from bj_game.hand import BLACKJACK
from bj_game.money import DOLLAR, dollars
from bj_game.player import BlackjackPlayer, StakedHand
from bj_game.position import Position
from bj_game.rules import Rules
from bj_game.vocabulary import MOVES, Action, Play, Status

_BETTING: tuple[Action, ...] = ("bet", "sit_out", "rebuy")
_AFTER_A_DRAW: tuple[Play, ...] = ("hit", "stand")


def offered(position: Position, player: BlackjackPlayer) -> list[Action]:
    """Return exactly the actions that would be accepted from `player` now."""
    if position.turn and position.turn[0] is player:
        hand = player.hands[position.turn[1]]
        moves = MOVES if len(hand.cards) == 2 else _AFTER_A_DRAW
        return [move for move in moves if move == "stand" or not _move_obstacle(position, player, hand, move)]
    if position.phase == "betting" and not player.first_bet:
        return [action for action in _BETTING if not _betting_obstacle(position, player, action)]
    return ["insurance"] if player.asked_insurance else []


def may_bet_or_rebuy(position: Position, player: BlackjackPlayer) -> bool:
    """Tell whether anything is on offer while betting is open, without listing it."""
    return not (_betting_obstacle(position, player, "bet") and _betting_obstacle(position, player, "rebuy"))


def require(position: Position, player: BlackjackPlayer, action: Action) -> None:
    """Refuse `action`, with the reason, unless it is on offer."""
    if reason := obstacle(position, player, action):
        raise Refusal("illegal_action", reason)


def expect(is_so: bool, otherwise: str) -> None:
    """Refuse a command that is out of its place."""
    if not is_so:
        raise Refusal("illegal_action", otherwise)


def status_after_card(rules: Rules, hand: StakedHand) -> Status:
    """Return how a hand that has just been dealt a card ends by itself, or `open` if it plays on."""
    total = hand.total
    if total > BLACKJACK:
        return "bust"
    if total == BLACKJACK and len(hand.cards) == 2 and rules.allows_natural(hand.from_split):
        return "natural"
    return "stood" if hand.is_complete(rules) or (total == BLACKJACK and rules.auto_stand) else "open"


def legal_moves(rules: Rules, cards: list[Card]) -> list[Play]:
    """Return what the rules let a seat's only hand do, where money is no object. One that has ended stands."""
    hand = StakedHand(DOLLAR, cards)
    is_open = status_after_card(rules, hand) == "open"
    return (
        [move for move in MOVES if move == "stand" or not _rule_obstacle(rules, hand, 1, move)]
        if is_open
        else ["stand"]
    )


def obstacle(position: Position, player: BlackjackPlayer, action: Action) -> str | None:
    """Return why `player` may not take `action` now, or None if they may."""
    if action in _BETTING:
        return _betting_obstacle(position, player, action)
    if action == "insurance":
        return None if player.asked_insurance else "Insurance is not on offer to you now."
    if position.turn is None or position.turn[0] is not player:
        return "It is not your turn."
    return None if action == "stand" else _move_obstacle(position, player, player.hands[position.turn[1]], action)


def largest_bet(position: Position, player: BlackjackPlayer) -> int:
    """Return the most that the table, the player's cash and the dealer's bank allow."""
    most = min(position.stakes.max_bet, player.cash // DOLLAR * DOLLAR)
    if position.dealer.cash is None:
        return most
    return min(most, position.free_bank(position.dealer.cash) // position.rules.natural_win(DOLLAR) * DOLLAR)


def require_amount(position: Position, player: BlackjackPlayer, amount: int) -> None:
    """Refuse a bet that is out of the player's range, with the reason."""
    if amount % DOLLAR:
        reason = "A bet must be whole dollars."
    elif amount < position.stakes.min_bet:
        reason = f"The smallest bet here is {dollars(position.stakes.min_bet)}."
    elif amount > player.cash:
        reason = f"You cannot bet more than the {dollars(player.cash)} that you have."
    elif amount > position.stakes.max_bet:
        reason = f"The largest bet here is {dollars(position.stakes.max_bet)}."
    elif not position.bank_covers(position.rules.natural_win(amount)):
        reason = f"The dealer can cover a bet of {dollars(largest_bet(position, player))} at most."
    else:
        return
    raise Refusal("bad_amount", reason)


def _betting_obstacle(position: Position, player: BlackjackPlayer, action: Action) -> str | None:
    smallest = position.stakes.min_bet
    if position.phase != "betting":
        return "Betting is not open."
    if player.first_bet:
        return "You have bet on this round, and a bet is final."
    if position.first_bettor is not None and action != "bet":
        return "There is no sitting out and no rebuy here."
    if position.first_bettor is not None and position.bettor() != player.seat:
        return "It is not your turn to bet."
    if action == "rebuy":
        if not position.stakes.rebuy_to:
            return "There are no rebuys here."
        return None if player.cash < min(smallest, position.stakes.rebuy_to) else "You have too much to rebuy."
    if player.cash < smallest:
        return "You cannot afford this table's smallest bet."
    if position.dealer.cash is not None and largest_bet(position, player) < smallest:
        return "The dealer cannot cover another bet this round."
    return "You are sitting this round out already." if action == "sit_out" and player.sat_out else None


def _rule_obstacle(rules: Rules, hand: StakedHand, hands_held: int, move: Action) -> str | None:
    if hand.from_split and move != "split" and hand.is_held_ace(rules):
        return "A split ace gets only one card."
    if move == "hit":
        return None
    if len(hand.cards) != 2:
        return f"You can {move} only with exactly two cards."
    if move == "double":
        is_allowed = rules.allows_double(hand.total, hand.from_split)
        return None if is_allowed else "This table's rules do not let you double this hand."
    if move == "surrender" and not rules.surrender:
        return "This table has no surrender."
    if move == "surrender":
        return "You cannot surrender after a split." if hand.from_split else None
    if not hand.is_pair():
        return "You can split only two cards of the same points."
    if hands_held > rules.max_splits:
        return "This table allows no more splits." if rules.max_splits else "This table has no splits."
    return None


def _move_obstacle(position: Position, player: BlackjackPlayer, hand: StakedHand, move: Action) -> str | None:
    if (reason := _rule_obstacle(position.rules, hand, len(player.hands), move)) or move in ("hit", "surrender"):
        return reason
    if player.cash < hand.bet:
        return f"That stakes another {dollars(hand.bet)}, and you have only {dollars(player.cash)} in cash."
    may_be_naturals = move == "split" and position.rules.allows_natural(True) and hand.cards[0].points in (1, 10)
    best = 2 * (position.rules.natural_win(hand.bet) if may_be_naturals else hand.bet)
    return None if position.bank_covers(best - hand.bet) else "The dealer cannot cover another stake."

"""Checks money and secrecy from the frames alone. It shares no code with the server."""

from collections import Counter, defaultdict

STARTING_CASH = 10_000
KEPT_STATES = 500


class Auditor:
    """`follow` takes each table's states, complete and in order; `overhear` takes any client's."""

    def __init__(self, rules):
        self.balances = defaultdict(lambda: STARTING_CASH)
        self.rounds = Counter()
        self.seen = Counter()
        self._rules = rules
        self._public = {}
        self._last = {}

    def follow(self, state):
        table = state["table"]
        last = self._last.get(table["name"])
        assert last is None or state["seq"] == last["seq"] + 1
        self._last[table["name"]] = state
        self.overhear(state)
        self.seen.update(event["kind"] for event in state["events"])
        names = {seat["seat"]: seat["name"] for seat in table["seats"]}
        for event in state["events"]:
            if event["kind"] == "rebuy":
                self.balances[names[event["seat"]]] += event["amount"]
            elif event["kind"] == "settled":
                self._settle(table, last["table"])
        self._check_pot(table)

    def overhear(self, state):
        table = state["table"]
        same = self._public.setdefault(table["name"], {})
        public = {key: value for key, value in table.items() if key != "seconds_left"}
        assert same.setdefault(state["seq"], public) == public, "two viewers were shown different tables"
        same.pop(state["seq"] - KEPT_STATES, None)
        if table["phase"] != "settled":
            self._check_secrets(state)

    def _check_secrets(self, state):
        table, rules = state["table"], self._rules[state["table"]["name"]]
        assert table["proof"] is None
        if rules["hidden_draws"] or table["phase"] != "dealer":
            shown = [place for place, card in enumerate(table["dealer"]["cards"]) if card]
            assert shown in ([], [1] * rules["up_card"]), "a card of the dealer's has leaked"
            assert table["dealer"]["total"] is None
        on_show = set(table["dealer"]["cards"])
        for seat in table["seats"]:
            cards = [card for hand in seat["hands"] for card in hand["cards"] if card]
            assert len(cards) <= 2 or not rules["hidden_draws"], "a hidden draw has leaked"
            assert all(hand["total"] is None for hand in seat["hands"] if None in hand["cards"])
            on_show |= set(cards)
        assert {event["card"] for event in state["events"] if event.get("card")} <= on_show

    def _settle(self, table, before):
        self.rounds[table["name"]] += 1
        played = [seat for seat in table["seats"] if seat["hands"]]
        for seat in played:
            insured = 0 if seat["hands"][0]["outcome"] == "void" else seat["insurance"]
            assert seat["net"] - sum(hand["net"] for hand in seat["hands"]) in (-insured, 2 * insured)
            self.balances[seat["name"]] += seat["net"]
        if table["dealer"]["cash"] is not None:
            assert self._chips(table, played) == self._chips(before, played), "the settlement made or lost chips"

    def _check_pot(self, table):
        stakes = [sum(hand["bet"] for hand in seat["hands"]) or seat["bet"] for seat in table["seats"]]
        insurance = sum(seat["insurance"] for seat in table["seats"])
        assert table["pot"] == (0 if table["phase"] == "settled" else 2 * sum(stakes) + insurance)
        assert all(seat["cash"] >= 0 for seat in table["seats"])

    @staticmethod
    def _chips(table, played):
        names = {seat["name"] for seat in played}
        return table["pot"] + table["dealer"]["cash"] + sum(s["cash"] for s in table["seats"] if s["name"] in names)

"""Unruly clients at a real server: they drop, rejoin, repeat themselves, let clocks run out and send junk.

The seed fixes each client's choices. The cards and the timing of the sockets still differ from run to run.
"""

import asyncio
import json
import random
from contextlib import AsyncExitStack, closing, suppress

from websockets.exceptions import ConnectionClosed

from bj_server.ledger.sqlite.file import open_database
from bj_server.ledger.sqlite.maintenance import audit
from tests.simulation.auditor import Auditor
from tests.support.host import Host, table
from tests.support.wire import Wire

CLOCKS = {"bet_seconds": 0.02, "turn_seconds": 0.05, "seats": 4}
TABLES = [
    table(name="casino", **CLOCKS),
    table(name="five-card", rules={"preset": "five-card", "dealer": "smart", "reshuffle_below": 0}, **CLOCKS),
    table(name="pot", rules="pot", dealer_cash=150, pace=0.001, **CLOCKS),
]
LIMITS = {"seat_hold_seconds": 0.05, "broken_bank_seconds": 0.02}
JUNK = [
    "",
    "null",
    "{",
    '{"type": "bet", "amount": -5}',
    '{"type": "split"}',
    '{"type": "stack_deck", "cards": []}',
    b"\0",
]


class Rowdy:
    def __init__(self, name, seed, url, auditor):
        self.name, self.url, self.auditor = name, url, auditor
        self.rng = random.Random(f"{seed}:{name}")

    async def live(self):
        abandoned = None
        while True:
            wire = await Wire.open(self.url)
            try:
                await wire.hello(self.name, token=self.name.ljust(32, "x"))
                if abandoned:
                    abandoned.drop()
                with suppress(ConnectionClosed):
                    await self.visit(wire)
                abandoned = wire  # Half the time the next connection has to take over from it.
            finally:
                if abandoned is not wire or self.rng.random() < 0.5:
                    wire.drop()

    async def visit(self, wire):
        name = wire.welcome["table"] or self.rng.choice(TABLES)["name"]
        if (await wire.ask("join", table=name))["type"] == "error":
            await wire.do("join", table=name, watch=True)
        asked = None
        while self.rng.random() > 0.02 and (frame := await wire.next())["type"] != "left":
            assert frame.get("code") not in ("internal_error", "storage_failed")
            if frame["type"] == "state":
                self.auditor.overhear(frame)
                you = frame["you"]
                if you and you["actions"] and you["decision"] != asked:
                    asked = you["decision"]
                    await self.act(wire.socket.send, you)
        if self.rng.random() < 0.5:
            await wire.ask("leave")

    async def act(self, send, you):
        rng = self.rng
        action = rng.choice([action for action in you["actions"] if action != "sit_out" or rng.random() < 0.1])
        request = {"type": action, "decision": you["decision"]}
        if action == "bet":
            request["amount"] = rng.randint(1, min(60, you["max_bet"] // 100)) * 100
        elif action == "insurance":
            request["take"] = rng.random() < 0.5
        if rng.random() < 0.1:
            await send(rng.choice(JUNK))
        is_silent = action not in ("bet", "rebuy", "sit_out") and rng.random() < 0.05
        for _ in range(0 if is_silent else rng.choice([1, 1, 1, 2])):
            await send(json.dumps(request))


async def watch(wire, auditor, progress):
    with suppress(ConnectionClosed):
        while state := await wire.next():  # A table that stops dealing makes this time out.
            auditor.follow(state)
            wire.frames.clear()
            progress.set()


async def simulate(db, seed, clients, rounds):
    """Run until every table has dealt `rounds`, check the books against the auditor's, and return the auditor."""
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        host = Host(stack)
        await host.serve(*TABLES, db=db, no_limits=True, limits=LIMITS)
        watchers = [await host.player(f"auditor{n}", at=each["name"], watch=True) for n, each in enumerate(TABLES)]
        auditor = Auditor(
            {wire.frames[1]["settings"]["name"]: wire.frames[1]["settings"]["rules"] for wire in watchers}
        )
        progress = asyncio.Event()
        for wire in watchers:
            tasks.create_task(watch(wire, auditor, progress))
        crowd = [tasks.create_task(Rowdy(f"p{n}", seed, host.url, auditor).live()) for n in range(clients)]
        while min(auditor.rounds[each["name"]] for each in TABLES) < rounds:
            progress.clear()
            await progress.wait()
        for task in crowd:
            task.cancel()
        await host.stop()
    check_books(db, auditor)
    return auditor


def check_books(db, auditor):
    with closing(open_database(str(db))) as ledger:
        books = audit(ledger)
        stored = dict(ledger.execute("SELECT name, cash FROM accounts WHERE kind = 'player'"))
    assert (books.faults, books.rounds) == ([], auditor.rounds.total())
    assert stored == {name: auditor.balances[name] for name in stored}

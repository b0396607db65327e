"""The server is killed again and again while bots play, and no chip is lost."""

import asyncio
import random
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

KILLS = 8
CONFIG = """
db = "l.db"
no_limits = true
tables = [{name = "t0", pace = 0}, {name = "t1", rules = "pot", pace = 0, dealer_cash = 100000}]
"""


class Gambler:
    """Bets big, so that it often rebuys. `told` is the last balance that it was shown as settled."""

    def __init__(self, number):
        self.name, self.table = f"p{number}", f"t{number % 2}"
        self.told = 10_000
        self.last_round = None

    async def come_back(self, host):
        self.wire = wire = await host.guest(self.name, token=self.name.ljust(32, "x"))
        rounds = (await wire.do("history", limit=2))["rounds"]
        ids = [each["round_id"] for each in rounds] + [None]
        assert self.last_round in ids[:2], "a round that it was told of is lost, or two were never told"
        untold = (
            sum(seat["net"] for seat in rounds[0]["seats"] if seat["name"] == self.name)
            if ids[0] != self.last_round
            else 0
        )
        rebuy = [10_000] if self.told < 100 and ids[0] == self.last_round else []
        assert wire.welcome["cash"] in [self.told + untold, *rebuy]
        self.told, self.last_round = wire.welcome["cash"], ids[0]

    async def play(self, on_round):
        asked = None
        with suppress(ConnectionClosed):
            await self.wire.do("join", table=self.table)
            while state := await self.wire.find(lambda frame: frame["type"] == "state"):
                self.note(state, on_round)
                if state["you"]["actions"] and state["you"]["decision"] != asked:
                    asked = state["you"]["decision"]
                    with suppress(ConnectionClosed):
                        await self.answer(state["you"])

    def note(self, state, on_round):
        seat = next(seat for seat in state["table"]["seats"] if seat["name"] == self.name)
        if seat["net"] is not None:
            self.told, self.last_round = seat["cash"], state["table"]["round_id"]
            on_round()
        elif any(event["kind"] == "rebuy" and event["seat"] == seat["seat"] for event in state["events"]):
            self.told = seat["cash"]

    async def answer(self, you):
        action = you["actions"][0]
        fields = {"bet": {"amount": min(5000, you["max_bet"] or 0)}, "insurance": {"take": True}}.get(action, {})
        is_enough = action == "hit" and you["hands"][0]["total"] > 16
        await self.wire.ask("stand" if is_enough else action, decision=you["decision"], **fields)


async def play_until_killed(server, gamblers, rng):
    countdown = iter(range(rng.randint(5, 60), 0, -1))
    enough = asyncio.Event()
    playing = asyncio.gather(*(gambler.play(lambda: next(countdown, 0) or enough.set()) for gambler in gamblers))
    await asyncio.wait([playing, asyncio.create_task(enough.wait())], return_when=asyncio.FIRST_COMPLETED)
    asyncio.get_running_loop().call_later(rng.random() / 100, server.process.kill)
    await playing


async def test_sigkill_loses_no_chip(host, tmp_path, command):
    (tmp_path / "bj.toml").write_text(CONFIG)
    rng, gamblers = random.Random(1), [Gambler(number) for number in range(6)]
    for kills in range(KILLS + 1):
        server = await host.start_server("--config", tmp_path / "bj.toml")
        for gambler in gamblers:
            await gambler.come_back(host)
        assert command("bj-server", "check", "--db", tmp_path / "l.db")[0] == 0
        if kills < KILLS:
            await play_until_killed(server, gamblers, rng)
            await server.process.wait()
    assert all(gambler.last_round for gambler in gamblers)

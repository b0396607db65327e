"""A real server is killed again and again, under play and with a tournament running. All that it announced stays."""

import asyncio
import json
import random
from collections import Counter
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from bj_server.ledger.sqlite.maintenance import audit, existing_ledger

CONFIG = """
db = "l.db"
no_limits = true
tables = [{name = "t0", pace = 0}, {name = "t1", rules = "pot", pace = 0, dealer_cash = 100000}]
"""
HEAT = "SELECT h.record FROM heats h JOIN tournaments ON id = tournament_id WHERE (key, stage, number) = (?, ?, ?)"


class Player:
    """Bets big and hits to 17. `told` counts what it has been told of."""

    def __init__(self, name, told):
        self.name, self.told, self.wire = name, told, None

    async def come_back(self, host):
        self.wire = await host.guest(self.name, token=self.name.ljust(32, "x"))

    async def play_at(self, table, on_round):
        """Play until the table lets the player go."""
        asked = None
        await self.wire.do("join", table=table)
        while (frame := await self.wire.find(lambda frame: frame["type"] != "error"))["type"] != "left":
            self.note(frame, on_round)
            if (you := frame.get("you")) and you["actions"] and you["decision"] != asked:
                asked = you["decision"]
                with suppress(ConnectionClosed):  # What has come by now is still to be read.
                    await self.answer(you)

    async def answer(self, you):
        action = you["actions"][0]
        fields = {"bet": {"amount": min(5000, you["max_bet"] or 0)}, "insurance": {"take": True}}.get(action, {})
        is_enough = action == "hit" and you["hands"][0]["total"] > 16
        await self.wire.ask("stand" if is_enough else action, decision=you["decision"], **fields)


class Gambler(Player):
    """Plays for account chips. `cash` is the last balance that it was shown as settled."""

    cash, last_round = 10_000, None

    async def check(self, _):
        rounds = (await self.wire.do("history", limit=2))["rounds"]
        ids = [each["round_id"] for each in rounds] + [None]
        assert self.last_round in ids[:2], "a round that it was told of is lost, or two were never told"
        untold = [] if ids[0] == self.last_round else rounds[0]["seats"]
        rebuy = [10_000] if self.cash < 100 and not untold else []
        expected = self.cash + sum(seat["net"] for seat in untold if seat["name"] == self.name)
        assert self.wire.welcome["cash"] in [expected, *rebuy]
        self.cash, self.last_round = self.wire.welcome["cash"], ids[0]

    async def play(self, on_round):
        await self.play_at(f"t{int(self.name[-1]) % 2}", on_round)

    def note(self, frame, on_round):
        for seat in frame["table"]["seats"] if frame["type"] == "state" else ():
            if seat["name"] == self.name and seat["net"] is not None:
                self.cash, self.last_round = seat["cash"], frame["table"]["round_id"]
                self.told["rounds"] += 1
                on_round()
            elif seat["name"] == self.name and ("rebuy", seat["seat"]) in [
                (e["kind"], e.get("seat")) for e in frame["events"]
            ]:
                self.cash = seat["cash"]


class Entrant(Player):
    """Plays in tournaments. It remembers its heat's last settled round, and the last result."""

    last_table = result = None

    async def check(self, db):
        if table := self.last_table:
            heat = table["heat"]
            stored = json.loads(db.execute(HEAT, [table["name"], heat["stage"] - 1, heat["number"] - 1]).fetchone()[0])
            chips = {0: "chips", 1: "chips_before"}[stored["played"] - heat["round"]]  # Or a round is lost.
            assert all(stored["entries"][seat["seat"]][chips] == seat["cash"] for seat in table["seats"])
        if self.result:
            again = await self.wire.do("standings", table=self.result["table"])
            assert (again["status"], again["players"]) == ("finished", self.result["players"])
        self.last_table = None

    async def play(self, on_round):
        if self.wire.welcome["table"]:
            await self.play_at(self.wire.welcome["table"], on_round)

    def note(self, frame, on_round):
        if frame["type"] == "standings" and frame["status"] == "finished":
            self.result = frame
            self.told["results"] += 1
        elif frame["type"] == "state" and frame["table"]["phase"] == "settled":
            self.last_table = frame["table"]
            self.told["heats' rounds"] += 1


async def start_tournament(entrants, name):
    maker = entrants[0].wire
    await maker.do("create_table", name=name, seats=3, pace=0, tournament={"rounds": 12, "advance": 1})
    for entrant in entrants:
        await entrant.wire.do("join", table=name)
        entrant.wire.welcome["table"] = name
    await maker.do("start", table=name)


async def play_until_killed(server, players, rng):
    async def play(player):
        with suppress(ConnectionClosed):
            await player.play(lambda: next(countdown, 0) or enough.set())

    countdown, enough = iter(range(rng.randint(5, 60), 0, -1)), asyncio.Event()
    playing = asyncio.gather(*map(play, players))
    await asyncio.wait([playing, asyncio.create_task(enough.wait())], return_when=asyncio.FIRST_COMPLETED)
    asyncio.get_running_loop().call_later(rng.random() / 100, server.process.kill)
    await playing
    await server.process.wait()


async def kill_again_and_again(host, folder, kills):
    """Go on until so many kills have fallen in a tournament, and return the counts. Raise at anything that is lost."""
    (folder / "bj.toml").write_text(CONFIG)
    rng, told = random.Random(1), Counter()
    entrants = [Entrant(f"entrant{number}", told) for number in range(6)]
    players = [Gambler(f"gambler{number}", told) for number in range(6)] + entrants
    while True:
        server = await host.start_server("--config", folder / "bj.toml")
        with existing_ledger(str(folder / "l.db")) as db:
            assert not audit(db).faults
            told["kills in a tournament"] += bool(db.execute("SELECT 1 FROM tournaments WHERE NOT finished").fetchall())
            for player in players:
                await player.come_back(host)
                await player.check(db)
        if told["kills in a tournament"] == kills:
            return told
        if not any(entrant.wire.welcome["table"] for entrant in entrants):
            await start_tournament(entrants, f"cup{told['kills']}")
        await play_until_killed(server, players, rng)
        told["kills"] += 1

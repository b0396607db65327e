"""Players that cost the load generator as little as they can."""

import asyncio
import json
import random
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from websockets.asyncio.client import connect

SEATS = 5
PING, NOTHING_ASKED = 0x89, b'"actions":[]'
CONNECTING_AT_ONCE = 100


@dataclass
class Tally:
    latencies: list = field(default_factory=list)
    errors: int = 0


class Gambler:
    """Bets $1, hits below 17 and never insures, taking between `thinking` seconds over each decision."""

    def __init__(self, number, tally, thinking=None):
        self.number, self.tally, self.thinking = number, tally, thinking
        self.sent_at = self.asked = None

    async def sit(self, url):
        self.socket = await connect(url, proxy=None, compression=None, ping_interval=None, open_timeout=60)
        await self.socket.send(json.dumps({"type": "hello", "name": f"p{self.number}"}))
        await self.socket.send(json.dumps({"type": "join", "table": f"t{self.number // SEATS}"}))
        for expected in ("welcome", "joined"):
            assert json.loads(await self.socket.recv())["type"] == expected

    async def play(self):
        while frame := await self.socket.recv(decode=False):
            self.read(frame)

    def read(self, frame):
        start = frame.rfind(b'"you":')  # Only the end of a state is parsed, from its id if it has one.
        start = max(0, start - 7) if frame[start - 7 : start] == b'"id":1,' else start
        tail = json.loads(b"{" + frame[start:]) if start > 0 else json.loads(frame)
        if "id" in tail:
            self.tally.latencies.append(time.perf_counter() - self.sent_at)
        you = tail.get("you")
        self.tally.errors += you is None
        if you and you["actions"] and you["decision"] != self.asked:
            self.asked = you["decision"]
            if self.thinking:
                self.timer = asyncio.get_running_loop().call_later(random.uniform(*self.thinking), self.answer, you)
            else:
                self.answer(you)

    def answer(self, you):
        if "bet" in you["actions"]:
            request = '"bet","amount":100,"entropy":"0123456789abcdef0123456789abcdef"'
        elif "insurance" in you["actions"]:
            request = '"insurance","take":false'
        else:
            request = '"hit"' if you["hands"][0]["total"] < 17 else '"stand"'
        self.send(f'{{"type":{request},"decision":{you["decision"]},"id":1}}')

    def send(self, text):
        if not self.socket.transport.is_closing():
            self.sent_at = time.perf_counter()
            self.socket.protocol.send_text(text.encode())
            self.socket.send_data()


class BareGambler(Gambler, asyncio.Protocol):
    """Reads its own frames once it sits. With the library reading for 10,000, most of the wait is the generator's."""

    async def sit(self, url):
        await super().sit(url)
        self.unread, self.lost = b"", asyncio.Event()

    async def play(self):
        await self.socket.send('{"type":"sit_in"}')  # It is answered with the state as it stands.
        self.socket.transport.set_protocol(self)
        await self.lost.wait()
        raise ConnectionError

    def connection_lost(self, _):
        self.lost.set()

    def data_received(self, data):
        data = self.unread + data
        while len(data) >= 2:
            start, size = (4, int.from_bytes(data[2:4])) if data[1] == 126 else (2, data[1])
            if len(data) < start + size:
                break
            if data[0] == PING:
                self.socket.protocol.send_pong(data[start : start + size])
                self.socket.send_data()
            elif data.find(NOTHING_ASKED, start, start + size) < 0 or data.find(b'"id":1,', start, start + size) > 0:
                self.read(data[start : start + size])
            data = data[start + size :]
        self.unread = data


class Echo(Gambler):
    """Takes turns with the other four at a relay's table."""

    async def sit(self, url):
        self.socket = await connect(f"{url}/{self.number // SEATS}", proxy=None, compression=None, ping_interval=None)

    async def play(self):
        seat = self.number % SEATS
        mine, before = (f'{{"type":"hit","seat":{each % SEATS},"id":1}}' for each in (seat, seat - 1))
        if seat == 0:
            self.send(mine)
        while frame := (await self.socket.recv()).rstrip():
            if frame == mine:
                self.tally.latencies.append(time.perf_counter() - self.sent_at)
            elif frame == before:
                self.send(mine)


@asynccontextmanager
async def playing(url, players):
    """Seat the players, and keep them playing for the length of the block. One who fails, fails it."""
    for start in range(0, len(players), CONNECTING_AT_ONCE):
        await asyncio.gather(*(player.sit(url) for player in players[start : start + CONNECTING_AT_ONCE]))
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player.play()) for player in players]
        yield
        for task, player in zip(tasks, players, strict=True):
            task.cancel()
            player.socket.transport.abort()

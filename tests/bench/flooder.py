"""Sends one frame from many connections, first in a burst and then steadily, for a few seconds."""

import asyncio
import sys

import uvloop

from tests.support.wire import Wire


async def main(url, count, rate, seconds, frame):
    wires = [await Wire.open(url, ping_interval=None) for _ in range(count)]
    for number, wire in enumerate(wires):
        await wire.hello(f"flooder-{number}")
        wire.socket.transport.set_protocol(asyncio.Protocol())  # The answers are taken, and not parsed.
    wires[0].socket.protocol.send_text(frame.encode())
    (data,) = wires[0].socket.protocol.data_to_send()
    print(url, flush=True)
    for step in range(10 * seconds):
        for wire in wires:
            if not wire.socket.transport.is_closing() and wire.socket.transport.get_write_buffer_size() < 2**16:
                wire.socket.transport.write(data * (round(rate / 10) if step else 3 * rate))
        await asyncio.sleep(0.1)


uvloop.run(main(sys.argv[1], *map(int, sys.argv[2:5]), sys.argv[5]))

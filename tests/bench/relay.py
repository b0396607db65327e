"""The baseline: a bare websockets server that answers each request with a 900-byte frame to five players."""

import asyncio
from collections import defaultdict
from contextlib import suppress

import uvloop
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

FRAME_BYTES = 900
tables = defaultdict(list)


async def handle(socket):
    table = tables[socket.request.path]
    table.append(socket)
    with suppress(ConnectionClosed):
        async for request in socket:
            broadcast(table, request.ljust(FRAME_BYTES))


async def main():
    async with serve(handle, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await asyncio.Future()


uvloop.run(main())

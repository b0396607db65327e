"""The long forms of the storm and of the kills."""

import argparse
import asyncio
import logging
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.simulation.kills import kill_again_and_again
from tests.simulation.storm import simulate
from tests.support.host import Host


def storm(flags):
    seen = Counter()
    logging.getLogger().addHandler(logging.NullHandler())
    for seed in range(flags.seeds[0], flags.seeds[1] + 1):
        print(f"seed {seed}:", end=" ", flush=True)
        auditor = simulate(seed, flags.rounds, flags.players)
        print(f"no fault in {auditor.now() / 60:.0f} minutes of clocks; digest {auditor.digest.hexdigest()[:16]}")
        seen += auditor.seen
    return seen


async def kills(flags):
    with TemporaryDirectory() as folder:
        async with AsyncExitStack() as stack:
            return await kill_again_and_again(Host(stack), Path(folder), flags.count)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("which", choices=["storm", "kills"])
parser.add_argument("--seeds", type=int, nargs=2, default=(1, 1), metavar=("FIRST", "LAST"), help="of the storms")
parser.add_argument("--players", type=int, default=16, help="in a storm")
parser.add_argument("--rounds", type=int, default=2000, help="in each storm")
parser.add_argument("--count", type=int, default=300, help="of the kills")
flags = parser.parse_args()
print(dict(sorted((storm(flags) if flags.which == "storm" else asyncio.run(kills(flags))).items())))

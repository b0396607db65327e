"""The long form of the simulation: python -m tests.simulation --seed 7 --rounds 2000"""

import argparse
import asyncio
import tempfile
from pathlib import Path

from tests.simulation.crowd import simulate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--clients", type=int, default=16)
parser.add_argument("--rounds", type=int, default=1000, help="at each table")
flags = parser.parse_args()
with tempfile.TemporaryDirectory() as folder:
    auditor = asyncio.run(simulate(Path(folder) / "ledger.db", flags.seed, flags.clients, flags.rounds))
print(f"No fault found. Rounds: {dict(auditor.rounds)}. Events: {dict(auditor.seen.most_common())}")

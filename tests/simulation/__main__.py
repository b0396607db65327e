"""The long storm: python -m tests.simulation --seeds 1 40 --rounds 5000"""

import argparse
import logging
from collections import Counter

from tests.simulation.storm import simulate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seeds", type=int, nargs=2, default=(1, 1), metavar=("FIRST", "LAST"))
parser.add_argument("--players", type=int, default=16)
parser.add_argument("--rounds", type=int, default=5000, help="with each seed")
flags, seen = parser.parse_args(), Counter()
logging.getLogger().addHandler(logging.NullHandler())
for seed in range(flags.seeds[0], flags.seeds[1] + 1):
    print(f"seed {seed}:", end=" ", flush=True)
    auditor = simulate(seed, flags.rounds, flags.players)
    print(f"no fault in {auditor.now() / 3600:.1f} hours of clocks; digest {auditor.digest.hexdigest()[:16]}")
    seen += auditor.seen
print(dict(sorted(seen.items())))

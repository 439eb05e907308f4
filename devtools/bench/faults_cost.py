"""The coverage that seeking faults costs: `scripts/bench faults_cost TIME SEEDS APK ...`.

The paper's rules have no hard gestures, interruptions, sequences, strolls or glitches.
"""

import sys
from statistics import geometric_mean

from devtools.bench.side_by_side import beside_the_default


def run(time: str, seeds: str, *apks: str) -> None:
    pairs = beside_the_default(("--rules", "paper"), time, int(seeds), apks)
    share = geometric_mean(ours / plain for ours, plain in pairs)
    print(f"The default covers {share:.2f} of that, as a geometric mean (target at least 0.95)")


if __name__ == "__main__":
    run(*sys.argv[1:])

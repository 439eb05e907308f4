"""The default strategy beside our Monkey: `scripts/bench monkey TIME SEEDS APK ...`."""

import sys

from devtools.bench.side_by_side import beside_the_default


def run(time: str, seeds: str, *apks: str) -> None:
    pairs = beside_the_default(("--strategy", "monkey"), time, int(seeds), apks)
    wins = sum(ours > monkey for ours, monkey in pairs)
    print(f"The default covers more on {wins} of {len(apks)} (target 9 in 10)")


if __name__ == "__main__":
    run(*sys.argv[1:])

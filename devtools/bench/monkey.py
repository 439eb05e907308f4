"""The default strategy beside our Monkey: `scripts/bench monkey TIME SEEDS APK ...`.

The two run at the same moment, so that both meet the same machine.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

from devtools.bench.runs import measure


def run(time: str, seeds: str, *apks: str) -> None:
    wins = 0
    print(f"Instructions of the whole APK covered in {time}, mean of {seeds} seeds")
    print(f"{'app':18}{'default':>10}{'monkey':>10}")
    for apk in map(Path, apks):
        with ThreadPoolExecutor() as both:
            runs = [
                both.submit(_covered, apk, time, int(seeds), *f)
                for f in ((), ("--strategy", "monkey"))
            ]
        ours, monkey = (each.result() for each in runs)
        wins += ours > monkey
        print(f"{apk.stem[:17]:18}{ours:10.0f}{monkey:10.0f}", flush=True)
    print(f"The default covers more on {wins} of {len(apks)} (target 9 in 10)")


def _covered(apk: Path, time: str, seeds: int, *strategy: str) -> float:
    flags = (*strategy, "--time", time, "--triage-time", 0)
    return fmean(measure(apk, *flags, "--seed", seed + 1).whole_apk for seed in range(seeds))


if __name__ == "__main__":
    run(*sys.argv[1:])

"""How much sooner two jobs reach the coverage of one: `scripts/bench jobs TIME APK ...`."""

import sys
from pathlib import Path
from statistics import geometric_mean

from devtools.bench.runs import Measured, measure


def run(time: str, *apks: str) -> None:
    flags = ("--time", time, "--triage-time", 0)
    ratios = []
    print(f"Seconds to the own instructions that one job has covered after {time}")
    print(f"{'app':18}{'one job':>10}{'two jobs':>10}{'steps a second':>20}")
    for apk in map(Path, apks):
        one, two = (measure(apk, *flags, "--jobs", jobs) for jobs in (1, 2))
        goal, spent = one.steps[-1]["coverage"]["instruction"], one.summary["seconds"]["explore"]
        reached = _first_reaching(goal, two)
        ratios.append(spent / (reached or max(spent, two.summary["seconds"]["explore"])))
        rates = f"{one.rate:.1f} -> {two.rate:.1f}"
        sooner = f"{reached:.0f}" if reached else "never"
        print(f"{apk.stem[:17]:18}{spent:10.0f}{sooner:>10}{rates:>20}", flush=True)
    print(f"Geometric mean, never being 1: {geometric_mean(ratios):.2f} (target at least 1.4)")


def _first_reaching(goal: int, measured: Measured) -> float | None:
    return next(
        (s["seconds"] for s in measured.steps if s["coverage"]["instruction"] >= goal), None
    )


if __name__ == "__main__":
    run(*sys.argv[1:])

"""Depth, speed and memory in one run: `scripts/bench exploring [TIME [APK]]`.

With no APK it explores ApiDemos, and then has the release do the same.
"""

import statistics
import sys
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from devtools.bench.release import COMMIT, release_python
from devtools.bench.runs import Measured, measure
from devtools.samples import sample_apk


def run(time: str = "5m", app: str | None = None) -> None:
    apk = sample_apk("apidemos") if app is None else Path(app)
    measure(apk, "--max-steps", 1)  # Fills the cache.
    print(f"{apk.stem} with no options but --time {time} and --triage-time 0")
    out = Path("runs", f"bench-{datetime.now():%Y%m%d-%H%M%S}")
    measured = measure(apk, "--time", time, "--triage-time", 0, keep=out)
    _report(measured)
    print(f"  {'run folder':24}{out}", flush=True)
    if app is None:
        flags = ("--strategy", "guided", "--time", time, "--triage-time", 0)
        old = measure(apk, *flags, python=release_python())
        print(
            f"  {f'rate / that of {COMMIT}':24}{measured.rate / old.rate:.2f} (target at least 2)"
        )


def _report(measured: Measured) -> None:
    summary, steps = measured.summary, measured.steps
    seconds = summary["seconds"]["explore"]
    activities, instructions = summary["activities"], summary["coverage"]["instruction"]
    early_rate = sum(step["seconds"] <= seconds / 10 for step in steps) / (seconds / 10)
    late_rate = sum(step["seconds"] > 0.9 * seconds for step in steps) / (seconds / 10)
    first_minute = {step["next_activity"] for step in steps if step["seconds"] <= 60} - {None}
    restarts = [
        after["seconds"] - before["seconds"]
        for before, after in pairwise(steps)
        if before["failure"]
    ]
    figures = {
        "stopped": f"{summary['stop_reason']}, after {seconds:.0f} s {measured.error}",
        "activities": f"{len(activities['visited'])} of {activities['total']}",
        "in the first minute": len(first_minute & {*activities["visited"]}),
        "own instructions": f"{instructions['covered'] / instructions['total']:.1%}",
        "steps a second": f"{measured.rate:.1f} ({summary['new_steps'] / seconds:.1f} new)",
        "last tenth / first": f"{late_rate / early_rate:.2f}",
        "restart and next step": f"{statistics.median(restarts or [0]):.2f} s (median)",
        "first gesture": f"{measured.first_step_s:.1f} s",
        "peak memory": f"{measured.peak_bytes / (1 << 30):.2f} GiB",
        "findings, limitations": f"{len(summary['findings'])}, {len(summary['limitations'])}",
    }
    for name, figure in figures.items():
        print(f"  {name:24}{figure}", flush=True)


if __name__ == "__main__":
    run(*sys.argv[1:])

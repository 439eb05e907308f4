"""Depth, speed and memory on ApiDemos: `scripts/bench exploring [TIME [STRATEGY]]`."""

import statistics
import sys
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from devtools.bench.runs import Measured, measure
from devtools.samples import sample_apk

_HOOKS = {"guided": "woven", "dfs-rg": "frida"}


def run(time: str = "15m", *strategies: str) -> None:
    apk = sample_apk("apidemos")
    for strategy in strategies or _HOOKS:
        flags = ("--strategy", strategy, "--hooks", _HOOKS[strategy])
        measure(apk, *flags, "--max-steps", 1)  # Fills the cache.
        print(f"ApiDemos, {strategy}, {_HOOKS[strategy]} hooks, probes on, {time}")
        out = Path("runs", f"bench-{strategy}-{datetime.now():%Y%m%d-%H%M%S}")
        _report(measure(apk, *flags, "--time", time, keep=out))
        print(f"  {'run folder':24}{out}")


def _report(measured: Measured) -> None:
    summary, steps = measured.summary, measured.steps
    seconds = summary["seconds"]["explore"]
    activities, instructions = summary["activities"], summary["coverage"]["instruction"]
    early_rate = sum(step["seconds"] <= seconds / 10 for step in steps) / (seconds / 10)
    restarts = [
        after["seconds"] - before["seconds"]
        for before, after in pairwise(steps)
        if before["next_state"] is None
    ]
    figures = {
        "stopped": f"{summary['stop_reason']}, after {seconds:.0f} s {measured.error}",
        "activities": f"{len(activities['visited'])} of {activities['total']}",
        "own instructions": f"{instructions['covered'] / instructions['total']:.1%}",
        "steps a second": f"{measured.rate:.1f} ({summary['new_steps'] / seconds:.1f} new)",
        "rate / first tenth's": f"{measured.rate / early_rate:.2f}",
        "restart and next step": f"{statistics.median(restarts or [0]):.2f} s (median)",
        "first gesture": f"{measured.first_step_s:.1f} s",
        "peak memory": f"{measured.peak_bytes / (1 << 30):.2f} GiB",
        "findings, limitations": f"{len(summary['findings'])}, {len(summary['limitations'])}",
    }
    for name, figure in figures.items():
        print(f"  {name:24}{figure}", flush=True)


if __name__ == "__main__":
    run(*sys.argv[1:])

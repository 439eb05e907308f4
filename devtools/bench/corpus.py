"""The steps to each bug of the corpus: `scripts/bench corpus [BUG ...]`.

`dfs-rg` runs on five seeds, and on the fixed twin too. Its finding is then shrunk, and replayed
ten times on a device without hooks.
"""

import sys
from collections import defaultdict
from pathlib import Path

import trio

from devtools.corpus import BUGS, PACKAGE, corpus_apk
from devtools.corpus_runs import Hunt, hunting_ground
from devtools.library_bugs import LIBRARY_BUGS, library_bug_apk
from pinchpoint.findings import run_replay, triage

_SEEDS = range(1, 6)
_REPLAYS = 10
_COLUMNS = ("dfs-rg", "dfs", "dfs-eg", "twin", "status", "shrunk to", "replays")

_Table = dict[str, dict[str, str]]


async def _measure(faulty: Path, fixed: Path, starts: dict[str, str | None], table: _Table) -> None:
    firsts: dict[str, Hunt] = {}
    async with hunting_ground(faulty) as ground:
        activities = {bug: start or ground.app.launcher or "" for bug, start in starts.items()}
        for bug, activity in activities.items():
            hunts = [await ground.hunt(activity, "dfs-rg", seed) for seed in _SEEDS]
            firsts[bug] = hunts[0]
            table[bug]["dfs-rg"] = ",".join(dict.fromkeys(map(_steps, hunts)))
            table[bug]["dfs"] = _steps(await ground.hunt(activity, "dfs"))
            table[bug]["dfs-eg"] = _steps(await ground.hunt(activity, "dfs-eg"))
    async with ground.devices.without_hooks() as device:
        for bug, hunt in firsts.items():
            for finding in hunt.findings.of_app.values():
                await triage([finding], device)
                results = [await run_replay(finding.replay, device) for _ in range(_REPLAYS)]
                table[bug]["status"] = finding.status
                table[bug]["shrunk to"] = str(len(finding.replay.steps))
                table[bug]["replays"] = f"{sum(each.recurred for each in results)}/{_REPLAYS}"
    async with hunting_ground(fixed) as twin:
        for bug, activity in activities.items():
            hunts = [await twin.hunt(activity, "dfs-rg", seed) for seed in _SEEDS]
            table[bug]["twin"] = f"{sum(len(each.findings.of_app) for each in hunts)} found"
            print(
                f"{bug:18}", *(f"{table[bug].get(name, ''):>10}" for name in _COLUMNS), flush=True
            )


def _steps(hunt: Hunt) -> str:
    return str(hunt.steps) if hunt.findings.of_app else "missed"


async def run(*wanted: str) -> None:
    print(f"{'Steps to the crash':18}", *(f"{name:>10}" for name in _COLUMNS))
    table: _Table = defaultdict(dict)
    ours: dict[str, str | None] = {
        bug: f"{PACKAGE}.{bug}" for bug in BUGS if bug in wanted or not wanted
    }
    if ours:
        await _measure(corpus_apk(fixed=False), corpus_apk(fixed=True), ours, table)
    for bug in LIBRARY_BUGS:
        if bug in wanted or not wanted:
            apks = (library_bug_apk(bug, fixed) for fixed in (False, True))
            await _measure(next(apks), next(apks), {bug: None}, table)


if __name__ == "__main__":
    trio.run(run, *sys.argv[1:])

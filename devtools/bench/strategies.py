"""`guided` beside `dfs-rg` at equal steps: `scripts/bench strategies STEPS [APK ...]`.

With no APK it takes the packaged sample apps.
"""

import sys
from pathlib import Path

from devtools.bench.runs import Measured, measure
from devtools.samples import DEBIAN_EXAMPLES, sample_apk


def run(steps: str = "200", *apks: str) -> None:
    apps = [*map(Path, apks)] or [sample_apk(name) for name in ("apidemos", *DEBIAN_EXAMPLES)]
    flags = ("--max-steps", steps, "--hooks", "woven", "--triage-time", 0)
    wins = explored = 0
    print(f"Own instructions covered, and states, in at most {steps} steps")
    print(f"{'app':28}{'guided':>18}{'dfs-rg':>18}")
    for apk in apps:
        guided, dfs = (measure(apk, *flags, "--strategy", name) for name in ("guided", "dfs-rg"))
        wins += _covered(guided) >= _covered(dfs)
        explored += _has_explored(guided)
        cells = (f"{_covered(each)} ({each.summary['states']})" for each in (guided, dfs))
        print(
            f"{apk.stem[:27]:28}{''.join(f'{cell:>18}' for cell in cells)} {guided.error}",
            flush=True,
        )
    print(f"guided covers at least as much (target 4 in 5): {wins} of {len(apps)}")
    print(f"touches led to a new state or new code (target 90%): {explored} of {len(apps)}")


def _covered(measured: Measured) -> int:
    counter = measured.summary["coverage"]["instruction"]
    return int(counter["covered"]) if counter else 0


def _has_explored(measured: Measured) -> bool:
    covered = 0
    for step in measured.steps:
        gained, covered = (
            0 < covered < step["coverage"]["instruction"],
            step["coverage"]["instruction"],
        )
        moved = step["next_state"] not in (None, step["state"])
        if step["action"]["type"] == "touch" and (gained or moved):
            return True
    return False


if __name__ == "__main__":
    run(*sys.argv[1:])

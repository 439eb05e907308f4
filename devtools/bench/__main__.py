"""Runs one benchmark with its arguments, or each of those that need none."""

import subprocess
import sys

# From the quickest to the slowest.
_STANDARD = (
    "weaving",
    "analysis",
    "own_code",
    "inspector",
    "probe_cost",
    "remote",
    "corpus",
    "exploring",
)
_WITH_ARGUMENTS = (
    "compare",
    "depth",
    "faults_cost",
    "full_apps",
    "jobs",
    "levels",
    "monkey",
    "regression",
    "reported",
    "strategies",
    "suite",
    "validate",
    "weaving_sweep",
)


def main() -> None:
    wanted, arguments = sys.argv[1:2], sys.argv[2:]
    if wanted and wanted[0] not in _STANDARD + _WITH_ARGUMENTS:
        sys.exit(
            f"error: no benchmark {wanted[0]}; choose from {', '.join(_STANDARD + _WITH_ARGUMENTS)}"
        )
    for name in wanted or _STANDARD:
        print(f"== {name}", flush=True)
        if status := subprocess.call([sys.executable, "-m", f"devtools.bench.{name}", *arguments]):
            sys.exit(status)


main()

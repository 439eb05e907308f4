"""Real apps on each API level: `scripts/bench levels [STEPS [LEVEL ...]]`."""

import sys

from devtools.bench.runs import measure
from devtools.samples import sample_apk
from pinchpoint.devices.desktop.setup import API_LEVELS

_SAMPLES = ("apidemos", "text-styling")


def run(steps: str = "100", *levels: str) -> None:
    for level in levels or API_LEVELS:
        for sample in _SAMPLES:
            flags = ("--api-level", level, "--max-steps", steps, "--triage-time", 0)
            summary = measure(sample_apk(sample), *flags).summary
            print(
                f"API {level}, {sample}: {summary['steps']} steps, "
                f"{len(summary['activities']['visited'])} activities, "
                f"{len(summary['findings'])} findings, {len(summary['limitations'])} limitations",
                flush=True,
            )


if __name__ == "__main__":
    run(*sys.argv[1:])

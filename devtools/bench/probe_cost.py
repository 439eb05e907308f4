"""What instruction probes cost in steps a second: the same walk with them and without."""

import statistics

from devtools.bench.runs import measure
from devtools.samples import sample_apk

_STEPS = 600
_ROUNDS = 2


def run() -> None:
    apk = sample_apk("apidemos")
    flags = ("--hooks", "woven", "--max-steps", _STEPS, "--triage-time", 0)
    rates: dict[str, list[float]] = {"--probes": [], "--no-probes": []}
    # Taking turns spreads any other load on the machine evenly.
    for _ in range(_ROUNDS):
        for probes, measured in rates.items():
            measured.append(measure(apk, *flags, probes).rate)
    with_probes, without = map(statistics.mean, rates.values())
    print(f"ApiDemos, dfs-rg, woven hooks, {_STEPS} steps, mean of {_ROUNDS}")
    print(f"steps a second: {with_probes:.1f} with probes, {without:.1f} without")
    print(f"cost of probes (target 15%): {1 - with_probes / without:.1%}")


if __name__ == "__main__":
    run()

"""Runs the default options and others at the same moment, so that both meet the same machine."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

from devtools.bench.runs import measure


def beside_the_default(
    flags: Sequence[str], time: str, seeds: int, apks: Sequence[str]
) -> list[tuple[float, float]]:
    """Prints and returns each app's covered instructions, by default and with the flags."""
    pairs = []
    print(f"Instructions of the whole APK covered in {time}, mean of {seeds} seeds")
    print(f"{'app':18}{'default':>10}{' '.join(flags):>20}")
    for apk in map(Path, apks):
        with ThreadPoolExecutor() as both:
            runs = [both.submit(_covered, apk, time, seeds, *each) for each in ((), flags)]
        ours, other = (each.result() for each in runs)
        print(f"{apk.stem[:17]:18}{ours:10.0f}{other:20.0f}", flush=True)
        pairs.append((ours, other))
    return pairs


def _covered(apk: Path, time: str, seeds: int, *others: str) -> float:
    flags = (*others, "--time", time, "--triage-time", 0)
    return fmean(measure(apk, *flags, "--seed", seed + 1).whole_apk for seed in range(seeds))

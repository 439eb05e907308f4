"""Speed, coverage and the first gesture beside the release: `scripts/bench depth TIME APK ...`.

Each app is new to the cache, which has only the device and its jars.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from devtools.bench.release import COMMIT, release_python
from devtools.bench.runs import measure
from devtools.fixtures import fixture_apk
from pinchpoint.toolchain.cache import cache_dir

_TARGETS = {
    "steps a second": "at least 3",
    "instructions": "at least 1.2",
    "first gesture": "at most 0.5",
}


def run(time: str, *apks: str) -> None:
    pythons = release_python(), Path(sys.executable)
    flags = ("--strategy", "guided", "--triage-time", 0)
    ratios: list[list[float]] = []
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(scratch)
        shutil.copytree(cache_dir() / "maven", cache / "pinchpoint" / "maven")
        for python in pythons:
            measure(fixture_apk("greeting"), "--max-steps", 1, python=python, cache=cache)
        print(f"guided for {time}: {COMMIT}, then this checkout")
        print(f"{'app':18}{''.join(f'{each:>22}' for each in _TARGETS)}{'peak GiB':>10}")
        for apk in map(Path, apks):
            old, new = (
                measure(apk, *flags, "--time", time, python=each, cache=cache) for each in pythons
            )
            pairs = [
                (old.rate, new.rate),
                (old.whole_apk, new.whole_apk),
                (old.first_step_s, new.first_step_s),
            ]
            cells = "".join(
                f"{f'{a:.{n}f} -> {b:.{n}f}':>22}"
                for (a, b), n in zip(pairs, (1, 0, 1), strict=True)
            )
            print(
                f"{apk.stem[:17]:18}{cells}{new.peak_bytes / (1 << 30):10.2f} {new.error}",
                flush=True,
            )
            if all(a and b for a, b in pairs):
                ratios.append([b / a for a, b in pairs])
    print(f"Geometric means over the {len(ratios)} apps on which both took steps")
    for (name, target), column in zip(_TARGETS.items(), zip(*ratios, strict=True), strict=True):
        print(f"  {name:18}{geometric_mean(column):.2f} (target {target})")


if __name__ == "__main__":
    run(*sys.argv[1:])

"""Weaves, checks and launches apps: `python -m devtools.bench.weaving_sweep [--jacoco] [APK ...]`.

Without APKs it takes every sample. `--jacoco` compares which methods ran with JaCoCo instead.
"""

import sys
import tempfile
from pathlib import Path

import trio

from devtools.dextools import class_faults, dex_faults, sdk_faults
from devtools.samples import SAMPLES, sample_apk
from devtools.woven_runs import compare_with_jacoco, first_screen
from pinchpoint.apk import App, open_app
from pinchpoint.commands.instrument import instrument
from pinchpoint.coverage.probe_map import read_probe_map
from pinchpoint.toolchain.weaver import translate

_TOO_LARGE = "too large for the JVM"


def _check(app: App) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        woven = instrument(app.path, folder / "woven.apk", hooks=True)
        assert woven.probe_map is not None
        probe_map = read_probe_map(woven.probe_map)
        faults = [
            *(f"{method}: {reason}" for method, reason in probe_map.unwoven()),
            *sdk_faults(woven.apks[0]),
            *dex_faults(app.apks[0], woven.apks[0]),
            *class_faults(translate(app.apks)),
            # The desktop device weaves for itself, and spares a method that would grow too large.
            *(each for each in class_faults(translate(woven.apks)) if _TOO_LARGE not in each),
        ]
        shown: object = "no launcher"
        if app.launcher is not None:
            shown = trio.run(first_screen, app, woven.apks, folder)
            original = trio.run(first_screen, app, app.apks, folder)
            faults += [] if shown == original else [f"the original shows {original}"]
    print(f"{app.path.name}: {probe_map.probes:,} probes, {len(faults)} faults, {shown}")
    return faults


def _compare(app: App) -> list[str]:
    both, unfinished, unexplained = trio.run(compare_with_jacoco, app)
    print(
        f"{app.path.name}: {len(both)} methods ran by both, {len(unfinished)} unfinished by ours "
        f"alone, {len(unexplained)} unexplained"
    )
    return sorted(unexplained)


def main() -> int:
    named = [Path(argument) for argument in sys.argv[1:] if argument != "--jacoco"]
    failed = False
    for apk in named or map(sample_apk, SAMPLES):
        faults = (_compare if "--jacoco" in sys.argv else _check)(open_app(apk))
        print("".join(f"  {fault!r}\n" for fault in faults[:10]), end="", flush=True)
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

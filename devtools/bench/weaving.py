"""What weaving, translating and polling cost on ApiDemos: `python -m devtools.bench.weaving`."""

import os
import resource
import statistics
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from devtools.compiling import run_tool
from devtools.samples import sample_apk
from pinchpoint.coverage import Meter, Woven
from pinchpoint.coverage.hits import write_hits
from pinchpoint.coverage.probe_map import read_probe_map
from pinchpoint.coverage.signing import generated_key
from pinchpoint.toolchain.jdk import class_path, jdk_tool
from pinchpoint.toolchain.maven import jars
from pinchpoint.toolchain.weaver import JVM_FLAGS, TRANSLATOR

_ROUNDS = 3
_POLLS = 200
_NEW_PROBES_PER_POLL = 20


class _Cost(NamedTuple):
    wall_s: float
    cpu_s: float

    def __str__(self) -> str:
        return f"{self.wall_s:5.1f} s wall, {self.cpu_s:5.1f} s CPU"


def run() -> None:
    apk = sample_apk("apidemos")
    generated_key()
    (framework,) = jars("android")
    works: dict[str, Callable[[Path], object]] = {
        "instrument, whole command": lambda folder: _instrument(apk, folder),
        "baksmali and smali": lambda folder: _round_trip(apk, folder, ()),
        "  with the weaver's JVM flags": lambda folder: _round_trip(apk, folder, JVM_FLAGS),
        "translate": lambda folder: TRANSLATOR.run(apk, folder / "app.jar", framework, apk),
    }
    # Taking turns spreads any other load on the machine evenly.
    rounds = [[_measure(work) for work in works.values()] for _ in range(_ROUNDS)]
    costs = [
        _Cost(*map(statistics.median, zip(*runs, strict=True)))
        for runs in zip(*rounds, strict=True)
    ]
    print(f"ApiDemos, median of {_ROUNDS}, {os.cpu_count()} cores")
    for name, cost in zip(works, costs, strict=True):
        print(f"{name:32}{cost}")
    ours, plain, tuned, _ = costs
    for name, theirs in (("round trip (target 0.50)", plain), ("round trip with flags", tuned)):
        wall, cpu = ours.wall_s / theirs.wall_s, ours.cpu_s / theirs.cpu_s
        print(f"instrument / {name}: {wall:.2f} wall, {cpu:.2f} CPU")
    _time_polls(apk)


def _measure(work: Callable[[Path], object]) -> _Cost:
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with tempfile.TemporaryDirectory() as scratch:
        wall_before, cpu_before = time.perf_counter(), cpu()
        work(Path(scratch))
        return _Cost(time.perf_counter() - wall_before, cpu() - cpu_before)


def _instrument(apk: Path, folder: Path) -> Woven:
    run_tool(sys.executable, "-m", "pinchpoint", "instrument", apk, "--out", folder / "woven.apk")
    return Woven((folder / "woven.apk",), folder / "woven.probemap")


def _round_trip(apk: Path, folder: Path, flags: tuple[str, ...]) -> None:
    """DEX to text and back, with nothing changed, packaged or signed."""
    with zipfile.ZipFile(apk) as archive:
        dex = archive.extract("classes.dex", folder)
    java = (*flags, "-cp", class_path(jars("dex", "smali", "guava")))
    tools = "com.android.tools.smali"
    run_tool(jdk_tool("java"), *java, f"{tools}.baksmali.Main", "d", "-o", folder / "text", dex)
    run_tool(
        jdk_tool("java"),
        *java,
        f"{tools}.smali.Main",
        "a",
        "-o",
        folder / "new.dex",
        folder / "text",
    )


def _time_polls(apk: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        woven = _instrument(apk, Path(scratch))
        assert woven.probe_map is not None
        stamp = read_probe_map(woven.probe_map).stamp
        meter = Meter(woven, Path(scratch))
        hits, random = bytearray(stamp.probes), Random(1)
        for new in (0, _NEW_PROBES_PER_POLL):
            seconds = []
            for _ in range(_POLLS):
                start = random.randrange(stamp.probes - new)
                hits[start : start + new] = b"\1" * new
                write_hits(Path(scratch, "app.hits"), stamp, bytes(hits))
                before = time.perf_counter()
                meter.poll()
                seconds.append(time.perf_counter() - before)
            median_ms = 1000 * statistics.median(seconds)
            print(f"poll of {stamp.probes:,} probes, {new} new: {median_ms:.2f} ms")


if __name__ == "__main__":
    run()

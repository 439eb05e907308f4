"""Static analysis's speed and accuracy: `python -m devtools.bench.analysis [LABELS.json]`.

Accuracy is scored on ApiDemos, against the model-labelled gestures beside this file or against
those that the argument names.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from devtools.samples import sample_apk
from pinchpoint.analysis import GestureMap, Rules
from pinchpoint.commands.analyze import analyze

_LABELS = Path(__file__).with_name("apidemos-labels.json")
_ROUNDS = 3
_ANDROGUARD = """
import sys
from loguru import logger
logger.disable("androguard")
from androguard.misc import AnalyzeAPK
AnalyzeAPK(sys.argv[1])
"""


class _Cost(NamedTuple):
    wall_s: float
    cpu_s: float
    memory_mib: float

    def __str__(self) -> str:
        return f"{self.wall_s:5.1f} s wall, {self.cpu_s:5.1f} s CPU, {self.memory_mib:5.0f} MiB"


def run(labels: Path) -> None:
    for name in ("apidemos", "yosemite"):
        _compare_speed(name)
    _score(labels)


def _compare_speed(name: str) -> None:
    """Each run is a new process, and analysis keeps no cache."""
    apk = str(sample_apk(name))
    theirs = _cost_of("-c", _ANDROGUARD, apk)
    runs = sorted(_cost_of("-m", "pinchpoint", "analyze", apk, "--json") for _ in range(_ROUNDS))
    ours = runs[_ROUNDS // 2]
    print(f"{name}: AnalyzeAPK {theirs}")
    print(f"{name}: analyze    {ours} (median of {_ROUNDS})")
    print(
        f"{name}: {theirs.wall_s / ours.wall_s:.1f} times faster by wall time and "
        f"{theirs.cpu_s / ours.cpu_s:.1f} by CPU time, "
        f"in {ours.memory_mib / theirs.memory_mib:.0%} of the memory"
    )


def _cost_of(*arguments: str) -> _Cost:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), process.args)
    cpu_s = usage.ru_utime + usage.ru_stime
    return _Cost(time.perf_counter() - start, cpu_s, usage.ru_maxrss / 1024)


def _score(path: Path) -> None:
    labels = json.loads(path.read_text(encoding="utf-8"))["components"]
    truth = {(name, kind) for name, label in labels.items() for kind in label["gestures"]}
    for rules in reversed(Rules):
        gesture_map = analyze(sample_apk("apidemos"), rules=rules)
        claimed = _claims_on_labelled(gesture_map, labels)
        right = len(claimed & truth)
        own = {each.name for each in gesture_map.components if not each.library}
        print(
            f"apidemos, {rules} rules: recall {right / len(truth):.3f} ({right}/{len(truth)}), "
            f"precision {right / len(claimed):.3f} ({right}/{len(claimed)}), "
            f"{len(own - set(labels))} unlabelled components"
        )


def _claims_on_labelled(gesture_map: GestureMap, labels: dict[str, Any]) -> set[tuple[str, str]]:
    """Arguable pairs count neither way."""
    return {
        (each.name, kind)
        for each in gesture_map.components
        for kind in each.gestures
        if each.name in labels and kind not in labels[each.name].get("arguable", ())
    }


if __name__ == "__main__":
    run(Path(sys.argv[1]) if sys.argv[1:] else _LABELS)

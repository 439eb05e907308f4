"""What `compare` says of real runs: `scripts/bench compare [BUG ...] [APP.apk ...]`.

A bug of the corpus is compared with its twin, both ways, with replays and from the folders alone.
An app is explored with two seeds, which must not differ for the worse. Runs of one build never
can, so they are also compared as if the app had been built again.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from devtools.corpus import BUGS, GLITCHES, corpus_apk
from pinchpoint.commands.compare import compare
from pinchpoint.commands.explore import explore

_STEPS = 200


def _twins(bug: str, folder: Path) -> None:
    app = "glitches" if bug in GLITCHES else "corpus"
    for name, fixed in (("twin", True), ("bug", False)):
        explore(corpus_apk(fixed=fixed, app=app), folder / name, activity=bug, max_steps=_STEPS)
    for old, new in (("twin", "bug"), ("bug", "twin")):
        for how, time in (("with replays", "5m"), ("folders alone", 0)):
            _show(
                f"{bug}, {old} to {new}, {how}",
                compare(folder / old, folder / new, triage_time=time),
            )


def _seeds(apk: Path, folder: Path) -> None:
    for seed in (1, 2):
        explore(apk, folder / str(seed), seed=seed, max_steps=_STEPS, triage_time="1m")
    _show(f"{apk.stem}, two seeds", compare(folder / "1", folder / "2"))
    file = Path(shutil.copytree(folder / "2", folder / "rebuilt"), "summary.json")
    summary = json.loads(file.read_text(encoding="utf-8"))
    file.write_text(json.dumps(summary | {"app_sha256": "0" * 64}), encoding="utf-8")
    _show(f"{apk.stem}, two seeds as two builds", compare(folder / "1", file.parent))


def _show(what: str, result: dict[str, Any]) -> None:
    changes = ", ".join(each["change"] for each in result["findings"] + result["glitches"])
    print(f"{what:50} {result['verdict']:10} {changes}", flush=True)


def main(*wanted: str) -> None:
    for name in wanted or BUGS:
        with tempfile.TemporaryDirectory(prefix="pinchpoint-") as scratch:
            if name in BUGS or name in GLITCHES:
                _twins(name, Path(scratch))
            else:
                _seeds(Path(name), Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])

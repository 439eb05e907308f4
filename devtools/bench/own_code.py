"""How well own code is told from libraries' after R8: `python -m devtools.bench.own_code [FOLDER]`.

The truth is the original name of each class, from the mapping, which the inference does not see.
The folder may hold further apps, each as `NAME.apk` with its mapping as `NAME.txt`.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from devtools.compose_fixture import compose_apk, mapping_of
from devtools.fingerprints import pinned, table_for
from pinchpoint.apk import fingerprints, libraries_of, open_app
from pinchpoint.apk.program import Program


def score(apk: Path) -> tuple[float, float, float]:
    """Precision and recall by instructions, and the seconds of CPU time that inference took."""
    app = open_app(apk)
    program = Program(app)
    started = time.process_time()
    inferred = libraries_of(app, read=lambda _: program)
    spent = time.process_time() - started
    exact = libraries_of(app, mapping_of(apk), lambda _: program)
    sizes = Counter[tuple[bool, bool]]()
    for name, each in program.classes.items():
        sides = not exact.is_library(name), not inferred.is_library(name)
        if any(sides):
            sizes[sides] += sum(len(method.code.instructions) for method in each.methods.values())
    right = sizes[True, True]
    return right / max(right + sizes[False, True], 1), right / (right + sizes[True, False]), spent


def _print(name: str, apk: Path) -> None:
    precision, recall, spent = score(apk)
    print(f"{name}: precision {precision:.3f}, recall {recall:.3f}, in {spent:.2f} s", flush=True)


def run(others: list[Path]) -> None:
    builds = {each: compose_apk("compose_gestures", each) for each in ("optimised", "repackaged")}
    builds["renamed"] = compose_apk("compose_album")
    for build, apk in builds.items():
        _print(f"{apk.stem}, {build}", apk)
    with patch.object(fingerprints, "_table", return_value=table_for(pinned())):
        for build, apk in builds.items():
            _print(f"{apk.stem}, {build}, with no fingerprints of its libraries' versions", apk)
    for apk in others:
        _print(apk.stem, apk)


if __name__ == "__main__":
    run(sorted(Path(sys.argv[1]).glob("*.apk")) if sys.argv[1:] else [])

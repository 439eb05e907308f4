"""How well own code is told from libraries' after R8: `python -m devtools.bench.own_code [FOLDER]`.

The truth is where each line was written, from the mapping, which inference does not see.
The folder may hold further apps, each as `NAME.apk` with its mapping as `NAME.txt`.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from devtools.compose_fixture import compose_apk, mapping_of
from devtools.fingerprints import pinned, table_for
from pinchpoint.apk import fingerprints, is_library, libraries_of, open_app
from pinchpoint.apk.mapping import read_mapping
from pinchpoint.apk.program import Program
from pinchpoint.coverage import OwnCode


def score(apk: Path, *, with_mapping: bool = False) -> tuple[float, float, float]:
    """Precision and recall by instructions, and the seconds of CPU time that it took."""
    app = open_app(apk)
    program = Program(app)
    started = time.process_time()
    libraries = libraries_of(app, mapping_of(apk) if with_mapping else None, lambda _: program)
    spent = time.process_time() - started
    counted = OwnCode(libraries=libraries).share_of(program.classes)
    mapping = read_mapping(mapping_of(apk), program.classes)
    right = claimed = true = 0.0
    for name, each in program.classes.items():
        origins = mapping.method_origins(name)
        for method in each.methods.values():
            lines = origins.get(method.ref.name) or Counter([mapping.classes.get(name, name)])
            size = len(method.code.instructions)
            own = size * sum(n for by, n in lines.items() if not is_library(by)) / lines.total()
            true += own
            if counted.has(name, method.ref.name):
                right, claimed = right + own, claimed + size
    return right / max(claimed, 1), right / true, spent


def _print(name: str, apk: Path) -> None:
    precision, recall, spent = score(apk)
    exact = " and ".join(f"{each:.2f}" for each in score(apk, with_mapping=True)[:2])
    print(
        f"{name}: precision {precision:.2f}, recall {recall:.2f}, in {spent:.2f} s; "
        f"with the mapping {exact}",
        flush=True,
    )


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

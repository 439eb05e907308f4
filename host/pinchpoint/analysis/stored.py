"""Results of analysis, kept in the cache so that an app's next run starts sooner."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import msgspec

from pinchpoint.analysis.gesture_map import GestureMap
from pinchpoint.analysis.passes import analyze_app
from pinchpoint.analysis.reach import gesture_methods
from pinchpoint.analysis.terms import Rules
from pinchpoint.apk import App
from pinchpoint.apk.program import Program, Reader
from pinchpoint.config import Override
from pinchpoint.toolchain.cache import cached, find, sha256_of

log = logging.getLogger(__name__)


def stored_analysis(
    app: App,
    rules: Rules,
    overrides: Sequence[Override] = (),
    read: Reader = Program,
    mapping: str | None = None,
) -> GestureMap:
    fresh: list[GestureMap] = []

    def analyse() -> object:
        log.info("Analysing %s", app.package)
        fresh.append(analyze_app(app, rules, overrides, read, mapping))
        return fresh[0].to_json()

    stored = _stored(analyse, app, rules, overrides, mapping and sha256_of(Path(mapping)))
    gesture_map = msgspec.json.decode(stored, type=GestureMap)
    for warning in () if fresh else gesture_map.warnings:
        log.warning("%s", warning)
    return gesture_map


def stored_gesture_methods(app: App, read: Reader = Program) -> frozenset[str]:
    stored = _stored(lambda: gesture_methods(app, read), app, "gesture methods")
    return msgspec.json.decode(stored, type=frozenset[str])


def _stored(compute: Callable[[], object], app: App, *settings: object) -> bytes:
    key = hashlib.sha256(msgspec.json.encode([_version(), app.sha256, settings])).hexdigest()
    name = f"analysis/{key[:32]}.json"
    if (found := find(name)) is not None:
        return found.read_bytes()
    # Not within `cached`, where a thread that is left behind would leave a draft.
    result = msgspec.json.encode(compute())
    cached(name, lambda file: file.write_bytes(result))
    return result


@cache
def _version() -> str:
    """Changes with the code and the knowledge that analysis uses."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for file in sorted([*package.glob("analysis/**/*.*"), *package.glob("apk/*.*")]):
        if file.suffix != ".pyc":
            digest.update(file.read_bytes())
    return digest.hexdigest()

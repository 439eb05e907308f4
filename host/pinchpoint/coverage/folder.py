"""A coverage folder: the probe map, the merged hits, and which code is the app's own."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from pinchpoint.coverage.counters import Counters
from pinchpoint.coverage.counting import PackageResult, count_packages
from pinchpoint.coverage.hits import read_hits, write_hits
from pinchpoint.coverage.own_code import Share
from pinchpoint.coverage.probe_map import ProbeMap, read_probe_map
from pinchpoint.errors import InputError

MAP_FILE = "app.probemap"
_HITS_FILE = "merged.hits"
_SCOPE_FILE = "scope.json"


class _Scope(msgspec.Struct):
    format: Literal[1]
    own_classes: list[str]
    gesture_methods: list[str] | None
    exceptions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Coverage:
    """What ran, with all that is needed to report it."""

    map_file: Path
    probe_map: ProbeMap
    hits: bytes
    own: Share
    gesture_methods: frozenset[str] | None

    def summary(self) -> dict[str, Any]:
        """The `coverage` object of `summary.json`."""
        counters = Counters(self.probe_map, self.own, self.gesture_methods)
        for probe, hit in enumerate(self.hits):
            if hit:
                counters.add(probe)
        return counters.summary()

    def packages(self, *, libraries: bool = False) -> list[PackageResult]:
        classes = self.probe_map.counted
        if not libraries:
            classes = [
                replace(each, methods=methods)
                for each in classes
                if (methods := [m for m in each.methods if self.own.has(each.name, m.name)])
            ]
        return count_packages(classes, self.hits)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        gestures = None if self.gesture_methods is None else sorted(self.gesture_methods)
        classes, exceptions = map(sorted, self.own)
        scope = msgspec.json.encode(_Scope(1, classes, gestures, tuple(exceptions)))
        _replace(folder / _SCOPE_FILE, lambda file: file.write_bytes(scope))
        _replace(
            folder / _HITS_FILE, lambda file: write_hits(file, self.probe_map.stamp, self.hits)
        )
        _replace(folder / MAP_FILE, lambda file: shutil.copyfile(self.map_file, file))


def is_coverage_folder(folder: Path) -> bool:
    return (folder / _HITS_FILE).exists()


def load_coverage(folder: Path) -> Coverage:
    if not is_coverage_folder(folder):
        raise InputError(
            f"{folder} holds no coverage; give a run folder or one that `coverage pull` wrote"
        )
    probe_map = read_probe_map(folder / MAP_FILE)
    hits = read_hits(folder / _HITS_FILE, probe_map.stamp)
    try:
        scope = msgspec.json.decode((folder / _SCOPE_FILE).read_bytes(), type=_Scope)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"{folder / _SCOPE_FILE} is missing or damaged; pull again") from error
    gestures = None if scope.gesture_methods is None else frozenset(scope.gesture_methods)
    own = Share(frozenset(scope.own_classes), frozenset(scope.exceptions))
    return Coverage(folder / MAP_FILE, probe_map, hits, own, gestures)


def _replace(target: Path, write: Callable[[Path], object]) -> None:
    draft = target.with_name(f".{target.name}.partial")
    write(draft)
    draft.replace(target)

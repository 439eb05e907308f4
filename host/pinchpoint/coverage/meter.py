"""Follows the coverage of a running app."""

import logging
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any

from pinchpoint.coverage.counters import Counters
from pinchpoint.coverage.folder import Coverage
from pinchpoint.coverage.hits import hit_files, read_hits
from pinchpoint.coverage.own_code import OwnCode
from pinchpoint.coverage.probe_map import read_probe_map
from pinchpoint.coverage.weaving import Woven
from pinchpoint.coverage.xml_reports import jacoco_xml
from pinchpoint.errors import InputError

log = logging.getLogger(__name__)

_MAX_PROCESSES = 64
_SPLIT = 16


class Meter:
    """Merges what the app's processes write to `probes_dir`. What it has seen, it never forgets."""

    def __init__(
        self,
        woven: Woven,
        probes_dir: Path,
        gesture_methods: Iterable[str] | None = None,
        own_code: OwnCode | None = None,
    ) -> None:
        if woven.probe_map is None:
            raise ValueError("the app was woven without probes")
        self._map_file = woven.probe_map
        self._map = read_probe_map(woven.probe_map)
        self._folder = probes_dir
        self.own = (own_code or OwnCode()).share_of([each.name for each in self._map.counted])
        self._gestures = None if gesture_methods is None else frozenset(gesture_methods)
        self._counters = Counters(self._map, self.own, self._gestures)
        self._hits = bytearray(self._map.probes)
        self._last_read: dict[Path, dict[Path, bytes]] = {}
        self._nothing = bytes(self._map.probes)
        self._has_warned = False

    def fits(self, woven: Woven) -> bool:
        """Whether the probes of this other copy of the app can be counted with ours."""
        if woven.probe_map is None or woven.probe_map == self._map_file:
            return woven.probe_map is not None
        return read_probe_map(woven.probe_map).stamp == self._map.stamp

    def poll(self, folder: Path | None = None) -> dict[str, int]:
        """Reads its folder, or another device's. Returns how much of the own code is covered."""
        folder = folder or self._folder
        earlier = self._last_read.get(folder, {})
        latest = dict(self._read_files(folder, earlier))
        for path, hits in latest.items():
            for probe in _changes(earlier.get(path, self._nothing), hits, 0):
                if hits[probe] and not self._hits[probe]:
                    self._hits[probe] = 1
                    self._counters.add(probe)
        self._last_read[folder] = latest
        return self._counters.own_covered()

    @property
    def progress(self) -> int:
        """The own instructions covered, less finalizers, which run when the collector likes."""
        return self._counters.own_covered()["instruction"] - self._counters.in_own_finalizers

    def has_fired(self, probe: int) -> bool:
        """As of the last poll."""
        return bool(self._hits[probe])

    def summary(self) -> dict[str, Any]:
        """The `coverage` object of `summary.json`, as of the last poll."""
        return self._counters.summary()

    def xml(self) -> bytes:
        """`coverage.xml`: the app's own code in JaCoCo's format, as of the last poll."""
        return jacoco_xml(self._map.package, self.snapshot().packages())

    def save(self, folder: Path) -> None:
        """Writes, or brings up to date, a folder that `pinchpoint coverage report` can read."""
        self.snapshot().save(folder)

    def snapshot(self) -> Coverage:
        hits = bytes(self._hits)
        return Coverage(self._map_file, self._map, hits, self.own, self._gestures)

    def _read_files(self, folder: Path, earlier: Container[Path]) -> Iterator[tuple[Path, bytes]]:
        """The app can write anything here, and that must not end the run."""
        try:
            paths = hit_files(folder)
        except InputError as error:
            self._warn(error)
            return
        # Files that were sound before come first, so that a flood of others cannot hide them.
        for path in sorted(paths, key=lambda path: path not in earlier)[:_MAX_PROCESSES]:
            try:
                yield path, read_hits(path, self._map.stamp)
            except InputError as error:
                self._warn(error)

    def _warn(self, error: InputError) -> None:
        if not self._has_warned:
            log.warning("Some probe data was ignored: %s", str(error).partition("; ")[0])
        self._has_warned = True


def _changes(old: bytes, new: bytes, offset: int) -> Iterator[int]:
    """Where two runs of bytes differ. Comparing whole slices keeps this fast when few do."""
    if old == new:
        return
    if len(new) <= 2 * _SPLIT:
        yield from (offset + i for i in range(len(new)) if old[i] != new[i])
        return
    size = -(-len(new) // _SPLIT)
    for start in range(0, len(new), size):
        before, after = old[start : start + size], new[start : start + size]
        if before != after:
            yield from _changes(before, after, offset + start)

"""Running totals for own code and for libraries, updated one probe at a time."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Container
from typing import Any

from pinchpoint.coverage.own_code import Share
from pinchpoint.coverage.probe_map import Class, Method, ProbeMap

_UNITS = ("instruction", "branch", "method", "class", "gesture_method")


class Counters:
    def __init__(self, probe_map: ProbeMap, own: Share, gestures: Container[str] | None) -> None:
        self._map = probe_map
        self._own = own
        self._gestures = gestures
        self._methods = [(each, method) for each in probe_map.counted for method in each.methods]
        self._firsts = [method.first for _, method in self._methods]
        self._weights: dict[int, tuple[Counter[int], Counter[int]]] = {}
        # By whether the code is the app's own. A class may have code of both sides.
        self._entered: dict[bool, set[str]] = {True: set(), False: set()}
        self._covered = {own: dict.fromkeys(_UNITS, 0) for own in (True, False)}
        self.in_own_finalizers = 0

    def add(self, probe: int) -> None:
        """Counts a probe that has not been added before."""
        index = bisect_right(self._firsts, probe) - 1
        if index < 0:
            return
        owner, method = self._methods[index]
        if probe >= method.first + method.probes:
            return
        covered = self._covered[is_own := self._own.has(owner.name, method.name)]
        if index not in self._weights:
            branch_probes = (each for _, each in method.branches)
            self._weights[index] = Counter(method.instructions), Counter(branch_probes)
            covered["method"] += 1
            covered["gesture_method"] += self._is_gesture(owner, method)
            self._entered[is_own].add(owner.name)
            covered["class"] = len(self._entered[is_own])
        instructions, branches = self._weights[index]
        covered["instruction"] += instructions[probe - method.first]
        covered["branch"] += branches[probe - method.first]
        if is_own and method.name == "finalize":
            self.in_own_finalizers += instructions[probe - method.first]

    def own_covered(self) -> dict[str, int]:
        return dict(self._covered[True])

    def summary(self) -> dict[str, Any]:
        """The `coverage` object of `summary.json`."""
        totals = {own: Counter[str]() for own in (True, False)}
        classes: dict[bool, set[str]] = {True: set(), False: set()}
        for owner, method in self._methods:
            total = totals[is_own := self._own.has(owner.name, method.name)]
            classes[is_own].add(owner.name)
            total["instruction"] += len(method.instructions)
            total["branch"] += len(method.branches)
            total["method"] += 1
            total["gesture_method"] += self._is_gesture(owner, method)

        def count(unit: str, groups: tuple[bool, ...]) -> dict[str, int]:
            if unit == "class":
                covered, total = (
                    len(set[str]().union(*(names[own] for own in groups)))
                    for names in (self._entered, classes)
                )
            else:
                covered = sum(self._covered[own][unit] for own in groups)
                total = sum(totals[own][unit] for own in groups)
            return {"covered": covered, "total": total}

        def counters(*groups: bool) -> dict[str, Any]:
            return {u: count(u, groups) if self._is_measured(u) else None for u in _UNITS}

        return {
            "source": "probes",
            **counters(True),
            "library": counters(False),
            "apk": counters(True, False),
            "unwoven": [{"method": name, "reason": why} for name, why in self._map.unwoven()],
        }

    def _is_gesture(self, owner: Class, method: Method) -> bool:
        return self._gestures is not None and owner.qualified(method) in self._gestures

    def _is_measured(self, unit: str) -> bool:
        if unit in ("instruction", "branch"):
            return self._map.granularity == "instruction"
        return unit != "gesture_method" or self._gestures is not None

"""Which of the app's code ran during one gesture, and whether that code does anything."""

import re
from collections.abc import Callable
from pathlib import Path

from pinchpoint.coverage import Meter
from pinchpoint.coverage.hits import clear_hits, hit_files, read_hits, union
from pinchpoint.coverage.listing import disassemble
from pinchpoint.coverage.probe_map import read_probe_map

# A handler that only looks at an event and returns has not handled it.
_ACTS = re.compile(
    r"\w+: (?:iput|sput|aput|throw|invoke)"
    r"(?!.*(?:Landroid/view/MotionEvent;->|Ljava/lang/Math;->|Lkotlin/jvm/internal/|;->access\$))"
)


class CodeWatch:
    def __init__(
        self, probe_map: Path, probes_dir: Path, meter: Meter, own_code: Callable[[str], bool]
    ) -> None:
        self._map = read_probe_map(probe_map)
        self._folder = probes_dir
        self._meter = meter
        self.is_own = own_code
        self._acting: dict[int, str] = {}
        classes = [each for each in self._map.counted if own_code(each.name)]
        listings = disassemble(probe_map, (each.name for each in classes))
        for each in classes:
            for method in each.methods:
                listing = listings.get(each.name, {}).get(method.name + method.descriptor, [])
                for probe, text in zip(method.instructions, listing, strict=False):
                    if _ACTS.match(text):
                        self._acting[method.first + probe] = each.qualified(method)
        self._busy_methods = set(self._acting.values())
        self._known_methods = {each.qualified(m) for each in classes for m in each.methods}

    def begin(self) -> None:
        self._meter.poll()
        clear_hits(hit_files(self._folder))

    def ran(self) -> frozenset[int]:
        """The probes since `begin` whose instructions call or store something."""
        files = hit_files(self._folder)
        hits = union((read_hits(path, self._map.stamp) for path in files), self._map.probes)
        return frozenset(probe for probe in self._acting if hits[probe])

    def method_of(self, probe: int) -> str:
        return self._acting[probe]

    def is_empty(self, method: str) -> bool:
        return method in self._known_methods and method not in self._busy_methods

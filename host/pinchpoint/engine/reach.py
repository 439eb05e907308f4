"""How much of the app a run has reached."""

from typing import Any

from pinchpoint.analysis import GestureMap
from pinchpoint.coverage import Meter, OwnCode
from pinchpoint.explore import Tally


class Reach:
    def __init__(self, gesture_map: GestureMap, own_code: OwnCode) -> None:
        self.tally = Tally(gesture_map)
        self.meter: Meter | None = None
        self._traced: frozenset[str] = frozenset()
        self._own_handlers = {
            method
            for method in gesture_map.handler_methods
            if own_code(method.partition("(")[0].rpartition(".")[0])
        }

    def measure_with(self, meter: Meter | None, traced: frozenset[str]) -> None:
        """Both are known once the device has booted."""
        self.meter, self._traced = meter, traced

    def handlers_not_reached(self) -> list[str]:
        return sorted(self._own_handlers - self.tally.methods)

    def share_of_instructions(self) -> float | None:
        count = self.meter.summary()["instruction"] if self.meter else None
        return count["covered"] / count["total"] if count and count["total"] else None

    def coverage(self, *, hooked: bool) -> dict[str, Any]:
        """From the probes if there are any. Else the hooks can count the handlers themselves."""
        if self.meter is not None:
            return self.meter.summary()
        ran = self._own_handlers & self.tally.methods
        handlers = {"covered": len(ran), "total": len(self._own_handlers)} if hooked else None
        methods = {"covered": len(self._traced & self.tally.methods), "total": len(self._traced)}
        return {
            "source": "hooks" if hooked else None,
            **dict.fromkeys(("instruction", "branch", "class")),
            "method": methods if self._traced else None,
            "gesture_method": handlers,
        }

"""What a run reads from the app's code, which it can do while its device boots."""

import sys
from collections.abc import Callable
from functools import cache, partial

from pinchpoint.analysis import GestureMap
from pinchpoint.analysis.stored import stored_gesture_methods
from pinchpoint.apk import App
from pinchpoint.apk.program import Program, Reader
from pinchpoint.config import Config
from pinchpoint.engine.subject import gesture_map_for
from pinchpoint.toolchain.background import Background

# The boot makes many system calls, and after each it waits this long for the interpreter.
_SWITCH_S = 0.0002


class Groundwork:
    """Each part is worked out once, and all read the same `Program`."""

    def __init__(self, app: App, config: Config) -> None:
        self._programs = cache(Program)
        self._keeps_program = False
        self.gesture_map = cache(partial(gesture_map_for, app, config, self._programs))
        self.gesture_methods = cache(partial(stored_gesture_methods, app, self._programs))
        self._tasks: list[Callable[[], object]] = (
            [self.gesture_methods] if config.counting.probes else []
        )

    def add(self, task: Callable[[Reader], object], *, keeps_reading: bool = False) -> None:
        """The task is done before the first step. With `keeps_reading`, the program stays."""
        self._keeps_program |= keeps_reading
        self._tasks.append(partial(task, self._programs))

    def begin(self) -> Background[GestureMap]:
        """Does all that has not been done."""
        return Background(self._work, clears_up=False)

    def _work(self) -> GestureMap:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_S)
        try:
            gesture_map = self.gesture_map()
            for task in self._tasks:
                task()
            return gesture_map
        finally:
            if not self._keeps_program:
                self._programs.cache_clear()
            # A run on another thread may have shortened it first, and then restores it.
            if usual > 2 * _SWITCH_S:
                sys.setswitchinterval(usual)

"""What a run reads from the app's code while its device boots."""

import sys
from collections.abc import Callable
from functools import cache, partial

from pinchpoint.analysis.stored import stored_gesture_methods
from pinchpoint.apk import App
from pinchpoint.apk.program import Program, Reader
from pinchpoint.toolchain.background import Background

# The boot makes many system calls, and after each it waits this long for the interpreter.
_SWITCH_S = 0.0002


class Groundwork:
    def __init__(self, app: App, *, counts_methods: bool) -> None:
        self._app = app
        self._programs = cache(Program)
        self.read: Reader = self._programs
        """Gives everyone the same `Program`, until the work is done."""
        self._tasks: list[Callable[[], object]] = [self.gesture_methods] if counts_methods else []
        self._gesture_methods: frozenset[str] | None = None

    def add(self, task: Callable[[Reader], object]) -> None:
        """The task is done before the first step."""
        self._tasks.append(partial(task, self.read))

    def gesture_methods(self) -> frozenset[str]:
        if self._gesture_methods is None:
            self._gesture_methods = stored_gesture_methods(self._app, self.read)
        return self._gesture_methods

    def begin(self) -> Background[None]:
        return Background(self._work, clears_up=False)

    def _work(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_S)
        try:
            for task in self._tasks:
                task()
        finally:
            self._programs.cache_clear()
            # A run on another thread may have shortened it first, and then restores it.
            if usual > 2 * _SWITCH_S:
                sys.setswitchinterval(usual)

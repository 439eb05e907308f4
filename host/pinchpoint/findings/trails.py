"""The driver's history as the oracles read it."""

from collections.abc import Sequence
from typing import overload

from pinchpoint.explore import History, Scene


class HistoryTrail(Sequence[Scene]):
    """It makes only the scenes that are asked for, as a history may have thousands of steps."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._last = history.scene

    def __len__(self) -> int:
        return len(self._history) + 1

    @overload
    def __getitem__(self, at: int) -> Scene: ...

    @overload
    def __getitem__(self, at: slice) -> Sequence[Scene]: ...

    def __getitem__(self, at: int | slice) -> Scene | Sequence[Scene]:
        history = self._history
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        if at in (-1, len(history)):
            return self._last
        if not (number := range(len(self))[at]):
            return Scene(history.launch, settled=not history.hurried_start)
        step = history[number - 1]
        return Scene(step.outcome, step.performed, step.before.screen, not step.performed.hurried)

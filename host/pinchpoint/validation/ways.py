"""The ways between the screens that exploring has seen, as steps that can be taken again."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from pinchpoint.explore import Moment, Performed, Start, State
from pinchpoint.explore.actions import is_leap

Spot = tuple[str, int]
"""A state, with how many of its fields have been filled in."""
Path = tuple[Performed, ...]


class Way(NamedTuple):
    start: Start
    path: Path


def spot_of(state: State) -> Spot:
    return state.key, sum(1 for each in state.widgets if each.is_field and each.view.text)


class Ways:
    def __init__(self) -> None:
        self._ways_in: dict[Spot, Way] = {}
        self._exits: dict[Spot, dict[Spot, Performed]] = defaultdict(dict)

    def note(self, moment: Moment) -> None:
        history, state = moment.history, moment.state
        if state is None or history.start is None:
            return
        if not history:
            self.note_launch(history.start, state)
        elif moment.kind == "step" and not any(each.performed.hurried for each in history[-2:]):
            step = history[-1]
            if is_leap(step.performed.action) and not history.kept:
                self._ways_in.setdefault(spot_of(state), Way(history.start, (step.performed,)))
            known = self._exits[spot_of(step.before)].setdefault(spot_of(state), step.performed)
            if _size(step.performed) < _size(known):
                self._exits[spot_of(step.before)][spot_of(state)] = step.performed

    def note_launch(self, start: Start, state: State) -> None:
        self._ways_in[spot_of(state)] = Way(start, ())

    def from_a_start(self, goals: Collection[Spot]) -> Way | None:
        """The shortest. It may lack a step whose effect on the app's data showed only later."""
        ways_in = sorted(self._ways_in, key=lambda spot: len(self._ways_in[spot].path))
        if (found := self._search(ways_in, goals)) is None:
            return None
        way_in = self._ways_in[found[0]]
        return Way(way_in.start, way_in.path + found[1])

    def route(self, here: State, goals: Collection[Spot]) -> Path | None:
        found = self._search([spot_of(here)], goals)
        return None if found is None else found[1]

    def _search(self, starts: list[Spot], goals: Collection[Spot]) -> tuple[Spot, Path] | None:
        reached: dict[Spot, tuple[Spot, Path]] = {each: (each, ()) for each in starts}
        pending = list(starts)
        for spot in pending:
            start, path = reached[spot]
            if spot in goals:
                return start, path
            for after, step in self._exits[spot].items():
                if after not in reached:
                    reached[after] = start, (*path, step)
                    pending.append(after)
        return None


def _size(step: Performed) -> int:
    """A button takes nearly any gesture for a tap, and the plainest is the surest."""
    return len(step.timeline.frames) if step.timeline else 0

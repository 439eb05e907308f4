"""The signs that an app is not done yet, and how long to wait for it."""

from collections import Counter
from collections.abc import Iterable

from pinchpoint.devices import Outcome, Pending
from pinchpoint.explore.actions import Wait
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import Widget

USUAL_WAIT = Wait(30_000)
"""Long enough for most countdowns, of which only the next tick is ever pending."""
LAST_WAIT = Wait(2000)
"""After a run's last step, when the device knows of no pending work."""
LOADING_WAITS = (Wait(4000), Wait(8000))

_MAX_WAIT_MS = 600_000
_MARGIN_MS = 1000
# Work that every touch puts off, such as hiding a scroll bar, soon stops being worth a step.
_WAITS_PER_SOURCE = 4


def wait_for(pending: Iterable[Pending]) -> Wait:
    latest = max((each.due_ms for each in pending), default=0)
    whole_seconds = -(-(latest + _MARGIN_MS) // 1000) * 1000
    return Wait(min(max(whole_seconds, USUAL_WAIT.duration_ms), _MAX_WAIT_MS))


class Backlog:
    """The work that steps have left pending, and that no wait has yet seen the end of."""

    def __init__(self) -> None:
        self.pending: tuple[Pending, ...] = ()
        self._owed: set[str] = set()
        self._waits = Counter[tuple[str, str]]()

    def clear(self) -> None:
        self.pending, self._owed = (), set()

    def note(self, outcome: Outcome, *, waited: bool) -> None:
        """What is pending after a wait as it was before, such as a clock's tick, never ends."""
        before = {each.source: each.due_ms for each in self.pending}
        self.pending = outcome.pending
        self._owed = {
            each.source
            for each in outcome.pending
            if each.source not in before
            or (each.source in self._owed and not waited)
            or (each.due_ms > before[each.source] + _MARGIN_MS and not waited)
        }

    def wait(self, activity: str | None = None) -> Wait | None:
        """Given an activity, only if the work has seldom been waited for there."""
        if activity is not None:
            if all(self._waits[activity, each] >= _WAITS_PER_SOURCE for each in self._owed):
                return None
            self._waits.update((activity, each) for each in self._owed)
        owed = [each for each in self.pending if each.source in self._owed]
        return wait_for(owed) if owed else None


def targets_in(state: State) -> int:
    """How many views of the top window plainly take touches."""
    top = state.screen.windows[-1]
    return sum(each.window is top and _is_target(each) for each in state.widgets)


def takes_touches(state: State) -> bool:
    """Whether any view has code for a touch, or may have."""
    return any(_is_target(each) or each.view.handlers or each.is_opaque for each in state.widgets)


def looks_unfinished(state: State, *, has_pending_work: bool, is_first: bool) -> bool:
    """A splash screen or a spinner. Only waiting can show that it is one."""
    if targets_in(state):
        return has_pending_work and _shows_progress(state)
    return has_pending_work or _shows_progress(state) or (is_first and not takes_touches(state))


def _is_target(widget: Widget) -> bool:
    view = widget.view
    scrolls = view.scrolls_horizontally or view.scrolls_vertically
    # The root of a composition reads every touch, whatever it shows.
    own_code = bool(view.handlers) and not view.opaque
    return view.enabled and (view.clickable or view.long_clickable or scrolls or own_code)


def _shows_progress(state: State) -> bool:
    return any(
        "android.widget.ProgressBar" in each.lineage
        and "android.widget.AbsSeekBar" not in each.lineage
        for each in state.widgets
    )

"""Watches the exploring for the views that are to be tested, and for the ways to them."""

from collections.abc import Callable, Sequence
from functools import cached_property

from pinchpoint.apk.program import Program
from pinchpoint.coverage import Meter
from pinchpoint.explore import History, Moment, Observer, Start, State, Touch, without_detours
from pinchpoint.validation.callbacks import Callbacks
from pinchpoint.validation.claims import Site
from pinchpoint.validation.code import ProbedMethod
from pinchpoint.validation.subjects import Subjects
from pinchpoint.validation.ways import Way, Ways

# A call's node may come into view a little after the call.
_MOMENTS_TO_APPEAR = 3
_LONGEST_WAY = 150


class Scout(Observer):
    def __init__(
        self, subjects: Subjects, program: Program, meter: Callable[[], Meter | None]
    ) -> None:
        """There is no meter until the device has booted."""
        self.ways, self.callbacks = Ways(), Callbacks()
        self._subjects, self._program, self._meter = subjects, program, meter
        self._composed: dict[Site, int] = {}

    async def see(self, moment: Moment) -> int:
        self.ways.note(moment)
        self._composed = {site: n - 1 for site, n in self._composed.items() if n > 1}
        if (meter := self._meter()) is not None:
            for site in [site for site, probe in self._awaited.items() if meter.has_fired(probe)]:
                del self._awaited[site]
                self._composed[site] = _MOMENTS_TO_APPEAR
        history = moment.history
        if moment.kind == "step" and isinstance(touch := history[-1].performed.action, Touch):
            self.callbacks.note(touch.gesture, history[-1].outcome.hits)
        if moment.state is not None and history.scene.settled:
            found = self._subjects.notice(moment.state, lambda: _ways(history), self._composed)
            self._composed = {site: n for site, n in self._composed.items() if site not in found}
        return 0

    def see_launch(self, start: Start, state: State) -> None:
        self.ways.note_launch(start, state)
        self._subjects.notice(state, lambda: [Way(start, ())], ())

    @cached_property
    def _awaited(self) -> dict[Site, int]:
        """For each call to one of Compose's own widgets that has not run, the probe that tells."""
        meter, found = self._meter(), {}
        classes = {each.name: each for each in meter.snapshot().probe_map.classes} if meter else {}
        for site, evidence in self._subjects.stock_calls.items():
            method = self._program.method_named(evidence.method)
            probed = classes.get(method.ref.owner) if method else None
            for each in probed.methods if probed else ():
                if method and each.name + each.descriptor == method.ref.signature:
                    found[site] = ProbedMethod(method, each).probe_at.get(evidence.at or 0, -1)
        return {site: probe for site, probe in found.items() if probe >= 0}


def _ways(history: History) -> Sequence[Way]:
    """A detour may have made the data that the screen shows, so it is kept as a last resort."""
    paths = [without_detours(history), tuple(each.performed for each in history)]
    start = history.start
    return [Way(start, each) for each in paths if start and len(each) <= _LONGEST_WAY]

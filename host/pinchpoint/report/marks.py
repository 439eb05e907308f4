"""What a run showed about each gesture of each widget."""

from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from pinchpoint.apk.made_up_names import short_name
from pinchpoint.explore import Touch, ViewRef
from pinchpoint.gestures import variants_of
from pinchpoint.gestures.kinds import Kind
from pinchpoint.runs.reading import StoredRun
from pinchpoint.runs.records import VerdictRecord, WidgetRecord

Standing = Literal["inferred", "confirmed", "refuted", "found"]

(_TAP,) = variants_of(Kind.CLICK)


class Mark(NamedTuple):
    kind: Kind
    standing: Standing
    reason: str


class Marks:
    """Evidence counts only in its own state: two screens may have views that are named alike."""

    def __init__(self, run: StoredRun) -> None:
        self._tries = Counter[tuple[str, ViewRef, Kind]]()
        self._callbacks: dict[tuple[str, ViewRef, Kind], dict[tuple[str, str], str]]
        self._callbacks = defaultdict(dict)
        self._led_on: set[tuple[str, ViewRef, Kind]] = set()
        for step in run.steps:
            if isinstance(step.action, Touch):
                kind = step.action.gesture.kind
                trial = (step.state, step.action.view, kind)
                self._tries[trial] += 1
                for hit in step.hits:
                    if hit.kind == kind:
                        self._callbacks[trial][hit.view_class, hit.resource_id] = hit.method
                # A tap has no simpler gesture that could have had the same effect.
                if step.action.gesture == _TAP and step.next_state not in (None, step.state):
                    self._led_on.add(trial)
        self._verdicts = {(each.component, each.gesture): each for each in run.verdicts}

    def of_widget(self, state: str, widget: WidgetRecord) -> list[Mark]:
        return list(filter(None, (self._mark(state, widget, kind) for kind in Kind)))

    def _mark(self, state: str, widget: WidgetRecord, kind: Kind) -> Mark | None:
        trial, inferred = (state, widget.view, kind), kind in widget.inferred
        # These come first because the body of a callback that ran may be empty.
        verdicts = [v for name in widget.components if (v := self._verdicts.get((name, kind)))]
        if verdict := _deciding(verdicts, inferred=inferred):
            return Mark(kind, _VALIDATED[verdict.status], f"validate: {verdict.reason}")
        if not inferred and kind not in widget.found:
            return None
        # A callback on another view under the finger proves nothing about this one.
        places = [(widget.view.class_name, widget.view.resource_id), *widget.handled_at]
        callbacks = self._callbacks.get(trial, {})
        if method := next((callbacks[each] for each in places if each in callbacks), None):
            name = short_name(method)
            return Mark(kind, "confirmed" if inferred else "found", f"{name} ran")
        if inferred and trial in self._led_on and not callbacks:
            return Mark(kind, "confirmed", "it led to another screen")
        # Silence refutes nothing: stock views and hand-written touch code have no such callback.
        tries = self._tries[trial]
        times = "once" if tries == 1 else f"{tries} times"
        reason = f"performed {times}" if tries else "not tried on this screen"
        return Mark(kind, "inferred" if inferred else "found", reason)


_VALIDATED: dict[str, Standing] = {
    "confirmed": "confirmed",
    "refuted": "refuted",
    "missed": "found",
}


def _deciding(verdicts: list[VerdictRecord], *, inferred: bool) -> VerdictRecord | None:
    """A claim is refuted only if it is for every component on the widget."""
    by_status = {each.status: each for each in verdicts}
    if not inferred:
        return by_status.get("missed")
    return by_status.get("confirmed") or (by_status.get("refuted") if len(by_status) == 1 else None)


def marks_by_component(run: StoredRun) -> dict[str, list[Mark]]:
    """What hooks and validation showed, which needs no screens. Mere taps come last."""
    summary = run.summary
    marks: dict[str, dict[Kind, Mark]] = defaultdict(dict)
    weakest_first: list[tuple[dict[str, list[Kind]], Standing, str]] = [
        (summary.confirmed, "confirmed", "its callback ran"),
        (summary.found_at_run_time, "found", "analysis did not claim it"),
    ]
    for components, standing, reason in weakest_first:
        for name, kinds in components.items():
            marks[name] |= {kind: Mark(kind, standing, reason) for kind in kinds}
    for each in run.verdicts:
        if each.status in _VALIDATED or each.gesture not in marks[each.component]:
            standing = _VALIDATED.get(each.status, "inferred")
            marks[each.component][each.gesture] = Mark(each.gesture, standing, each.reason)
    names = sorted(marks, key=lambda name: (marks[name].keys() == {Kind.CLICK}, name))
    return {name: [marks[name][kind] for kind in Kind if kind in marks[name]] for name in names}

"""Describes a state for the report: where its widgets lie, and what each is thought to handle."""

from msgspec.structs import replace

from pinchpoint.analysis import GestureMap
from pinchpoint.devices import FedDetector, Hit, Screen
from pinchpoint.explore import Relevance, State, Tally, Widget
from pinchpoint.gestures import Rect
from pinchpoint.gestures.kinds import Kind, in_order
from pinchpoint.runs.records import Box, ScreenRecord, WidgetRecord

MAX_WIDGETS = 200
_MAX_TEXTS = 100
_MAX_TEXT_CHARS = 80


class Layouts:
    def __init__(self, gesture_map: GestureMap, tally: Tally, *, refine: bool) -> None:
        # What a widget handles does not depend on the run's strategy, so these are our own.
        self._inferring = Relevance(gesture_map, refine=False)
        self._refining = Relevance(gesture_map, refine=refine)
        self._tally = tally

    @property
    def revision(self) -> int:
        return self._refining.revision

    def learn(self, detectors: tuple[FedDetector, ...]) -> None:
        self._refining.learn(detectors)

    def describe(self, state: State, whole: Rect) -> ScreenRecord:
        described = (self._widget(each, state.screen) for each in state.widgets)
        widgets = sorted(filter(None, described), key=lambda each: each.inferred == [Kind.CLICK])
        texts = [
            (_box(each.view.bounds), text[:_MAX_TEXT_CHARS])
            for each in state.widgets
            if (text := each.view.text or each.view.hint) and each.view.input_type != "password"
        ]
        return ScreenRecord(
            state=state.key,
            activity=state.screen.activity,
            window=state.screen.windows[-1].kind,
            size=(whole.width, whole.height),
            widgets=widgets[:MAX_WIDGETS],
            texts=texts[:_MAX_TEXTS],
        )

    def revised(self, record: ScreenRecord, state: State) -> ScreenRecord:
        """With what has been learnt since. Its boxes stay as they are in its picture."""
        now = {each.ref: each for each in state.widgets}
        widgets = [
            replace(each, found=self._found(now[each.view], state.screen, each.inferred))
            if each.view in now
            else each
            for each in record.widgets
        ]
        return replace(record, widgets=widgets)

    def _widget(self, widget: Widget, screen: Screen) -> WidgetRecord | None:
        view = widget.view
        inferred = in_order(each.kind for each in self._inferring.gestures_for(widget, screen))
        if not (inferred or view.handlers):
            return None
        lists = [each.view for each in widget.ancestors() if each.is_list]
        places = [(each.class_name, each.resource_id) for each in lists[:1]]
        hits = (Hit("", each.class_name, view.class_name) for each in view.handlers)
        return WidgetRecord(
            view=widget.ref,
            box=_box(view.bounds),
            inferred=inferred,
            found=self._found(widget, screen, inferred),
            handled_at=places if widget.parent else [(widget.window.owner, "")],
            components=sorted(set(map(self._tally.component_of, hits))),
        )

    def _found(self, widget: Widget, screen: Screen, inferred: list[Kind]) -> list[Kind]:
        offered = {each.kind for each in self._refining.gestures_for(widget, screen)}
        owner = "" if widget.parent else widget.window.owner
        added = self._refining.added.get(owner or widget.view.class_name, set())
        return in_order((offered & added).difference(inferred))


def _box(bounds: Rect) -> Box:
    return bounds.left_px, bounds.top_px, bounds.width, bounds.height

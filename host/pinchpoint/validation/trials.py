"""Decides by experiment which gestures a view handles. Every trial begins with a clean start."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from pinchpoint.devices import Device, Hit, Outcome
from pinchpoint.explore import Relevance, State, Widget, find, perform_again, state_of
from pinchpoint.gestures import Gesture, Point, Timeline, timeline_for, variants_of
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation.code import CodeWatch
from pinchpoint.validation.controls import cancelled_pair, code_controls_for_click, controls_for
from pinchpoint.validation.subjects import Subject

# Long enough for ripples, scroll bars and edge glows to fade.
_FADE_MS = 2000
_LATER_MS = 2500
# Every path leaves its own picture, so a picture cannot show that one was matched or stored.
_NO_PICTURE_PROVES = {Kind.SHAPE}
_ON_ROWS = {Kind.CLICK, Kind.LONG_CLICK, Kind.DOUBLE_TAP, Kind.DRAG}
_SIMPLER: dict[Kind, tuple[Kind, ...]] = {
    Kind.CLICK: (),
    Kind.LONG_CLICK: (Kind.CLICK,),
    Kind.DOUBLE_TAP: (Kind.CLICK,),
    Kind.SCROLL: (Kind.CLICK,),
    Kind.FLING: (Kind.SCROLL,),
    Kind.DRAG: (Kind.SCROLL, Kind.LONG_CLICK),
    Kind.SCALE: (Kind.SCROLL,),
    Kind.MULTI_TOUCH: (Kind.SCALE, Kind.SCROLL, Kind.FLING),
    Kind.SHAPE: (Kind.SCROLL, Kind.FLING),
}


@dataclass(frozen=True)
class Verdict:
    result: Literal["handled", "unhandled", "unknown"]
    reason: str
    without_component: bool = False
    """The view has this gesture anyway, by being clickable or a stock widget."""


@dataclass(frozen=True)
class _Trial:
    hits: tuple[Hit, ...]
    code: frozenset[int]
    effect: str


class _Lost(Exception):
    """The way to the view no longer leads there."""


class Laboratory:
    def __init__(self, device: Device, code: CodeWatch, stock: Relevance, seed: int) -> None:
        """`stock` knows only the gestures that views have without any component's code."""
        self._device = device
        self._code = code
        self._stock = stock
        self._seed = seed

    async def examine(self, subject: Subject) -> dict[Kind, Verdict]:
        self._subject = subject
        self._trials: dict[Timeline | None, _Trial] = {}
        try:
            self._state, self._widget = await self._arrive()
            self._touch = (await self._device.describe()).touch
            self._steady = await self._comes_to_rest(None)
            return {kind: await self._judge(kind) for kind in Kind}
        except _Lost:
            return dict.fromkeys(Kind, Verdict("unknown", "its screen could not be reached again"))

    async def _judge(self, kind: Kind) -> Verdict:
        verdicts = []
        for gesture in variants_of(kind):
            verdicts.append(await self._judge_variant(gesture))
            if verdicts[-1].result == "handled":
                return verdicts[-1]
        # One variant that was delivered to no effect outweighs those that missed the view.
        telling = [each for each in verdicts if each is not _UNDELIVERED] or verdicts
        return next((each for each in telling if each.result == "unknown"), telling[0])

    async def _judge_variant(self, gesture: Gesture) -> Verdict:
        kind, handlers = gesture.kind, self._widget.view.handlers
        timeline = self._timeline(gesture)
        trial, idle = await self._trial(timeline), await self._trial(None)
        reads_events = any(each.raw_events for each in handlers)
        anyway = self._takes(self._widget, kind) or (kind is Kind.CLICK and not reads_events)

        own_hits = [hit for hit in trial.hits if self._is_subjects(hit)]
        for hit in own_hits:
            if hit.kind == kind and not self._code.is_empty(hit.method):
                return Verdict("handled", f"{gesture}: callback {_short(hit.method)}", anyway)
        if not own_hits and (reads_events or any(kind in each.kinds for each in handlers)):
            return _UNDELIVERED
        if trial.effect == idle.effect and trial.code <= idle.code:
            return _NO_DIFFERENCE

        controls = [await self._trial(each) for each in controls_for(kind, timeline, self._touch)]
        if method := await self._own_code_of(kind, timeline, [idle, *controls]):
            return Verdict("handled", f"{gesture}: code in {_short(method)}", anyway)
        if not await self._has_own_effect(kind, timeline, [idle, *controls]):
            return _NO_DIFFERENCE
        # Against an idle screen that is at rest, any change at all is the tap's doing.
        if not self._steady or (controls and not await self._comes_to_rest(timeline)):
            return Verdict("unknown", "the screen does not come to rest, so effects prove nothing")
        if self._is_contested(kind, timeline, trial):
            return Verdict("unknown", "the effect may be that of another view under the finger")
        return Verdict("handled", f"{gesture}: an effect on the screen", anyway or not reads_events)

    def _timeline(self, gesture: Gesture) -> Timeline:
        """A list is pressed on its first row, since its middle may be empty."""
        own = self._widget
        rows = (w for w in self._state.widgets if w.parent is own and w.view.clickable)
        target = next(rows, own) if own.is_list and gesture.kind in _ON_ROWS else own
        return timeline_for(gesture, target.view.bounds, self._touch, self._seed)

    async def _own_code_of(self, kind: Kind, timeline: Timeline, simpler: list[_Trial]) -> str:
        """A method with code that neither the controls nor any simpler kind of gesture runs."""
        trial = await self._trial(timeline)
        extra = trial.code.difference(*(each.code for each in simpler))
        others = [self._timeline(each) for base in _SIMPLER[kind] for each in variants_of(base)]
        if kind is Kind.CLICK:
            others = code_controls_for_click(timeline, self._touch)
        for other in others:
            if extra:
                extra -= (await self._trial(other)).code
        return min(self._subjects_methods(extra, trial), default="")

    async def _has_own_effect(self, kind: Kind, timeline: Timeline, simpler: list[_Trial]) -> bool:
        effect = (await self._trial(timeline)).effect
        if kind in _NO_PICTURE_PROVES or effect == simpler[0].effect:
            return False
        if effect not in {each.effect for each in simpler}:
            return True
        if kind is not Kind.SCROLL:
            return False
        # A view that follows the finger ends as a tap there leaves it. Cancelling tells them apart.
        moved, unmoved = [await self._trial(each) for each in cancelled_pair(timeline)]
        return moved.effect not in (unmoved.effect, simpler[0].effect)

    async def _comes_to_rest(self, timeline: Timeline | None) -> bool:
        """Whether a second trial, looked at later, ends the same."""
        later = await self._run(timeline, _FADE_MS + _LATER_MS)
        return later.effect == (await self._trial(timeline)).effect

    def _is_subjects(self, hit: Hit) -> bool:
        widget = self._widget
        place = widget.window.owner if widget.parent is None else widget.view.class_name
        return hit.view_class == place and hit.resource_id in ("", widget.view.resource_id)

    def _subjects_methods(self, probes: frozenset[int], trial: _Trial) -> set[str]:
        """Where other handlers ran too, only the code in the subject's own classes is its own."""
        methods = {self._code.method_of(probe) for probe in probes}
        others = {hit.handler_class for hit in trial.hits if not self._is_subjects(hit)}
        if not any(map(self._code.is_own, others)):
            return methods
        classes = {hit.handler_class for hit in trial.hits if self._is_subjects(hit)} - others
        prefixes = tuple(name + end for name in classes for end in ".$")
        return {method for method in methods if method.startswith(prefixes)}

    def _is_contested(self, kind: Kind, timeline: Timeline, trial: _Trial) -> bool:
        landing = timeline.frames[0].pointers[0]
        own = self._widget
        for other in self._state.widgets:
            is_own = other is own or (other.parent is own and own.is_list)
            under = other.view.bounds.contains(Point(landing.x_px, landing.y_px))
            if not is_own and under and self._takes(other, kind):
                return True
        others = (hit for hit in trial.hits if not self._is_subjects(hit))
        return any(self._code.is_own(hit.handler_class) for hit in others)

    def _takes(self, widget: Widget, kind: Kind) -> bool:
        offered = self._stock.gestures_for(widget, self._state.screen)
        return any(gesture.kind == kind for gesture in offered)

    async def _trial(self, timeline: Timeline | None) -> _Trial:
        if timeline not in self._trials:
            self._trials[timeline] = await self._run(timeline, _FADE_MS)
        return self._trials[timeline]

    async def _run(self, timeline: Timeline | None, wait_ms: int) -> _Trial:
        await self._arrive()
        self._code.begin()
        first = await self._device.perform(timeline) if timeline else Outcome()
        last = first if first.failure else await self._device.observe(wait_ms)
        if last.failure:
            effect = last.failure.causes[-1].exception
        else:
            picture = await self._device.screenshot() if last.screen.windows else b""
            views = [window.views for window in last.screen.windows]
            effect = hashlib.sha256(repr(views).encode() + picture).hexdigest()
        return _Trial(first.hits + last.hits, self._code.ran(), effect)

    async def _arrive(self) -> tuple[State, Widget]:
        outcome: Outcome | None = await self._device.launch(self._subject.start)
        for step in self._subject.path:
            outcome = outcome and await perform_again(step, self._device, outcome.screen)
        state = state_of(outcome.screen) if outcome else None
        widget = find(self._subject.view, state.widgets) if state else None
        if state is None or widget is None:
            raise _Lost
        return state, widget


_UNDELIVERED = Verdict("unknown", "no hook saw the gesture arrive")
_NO_DIFFERENCE = Verdict("unhandled", "delivered, with no difference from a simpler gesture")


def _short(method: str) -> str:
    return ".".join(method.partition("(")[0].split(".")[-2:])

"""Decides whether one gesture, at one place, does something that simpler ones do not."""

from pinchpoint.apk.made_up_names import short_name
from pinchpoint.devices import Hit
from pinchpoint.explore import Relevance, State, Widget
from pinchpoint.gestures import Gesture, Timeline
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation import motion
from pinchpoint.validation.callbacks import is_plain_click
from pinchpoint.validation.claims import Verdict
from pinchpoint.validation.code import Ran
from pinchpoint.validation.controls import cancelled_pair, code_controls_for, controls_for
from pinchpoint.validation.ingredients import could_tell, reads_an_angle
from pinchpoint.validation.stage import Rig, Sense, Stage, Trial
from pinchpoint.validation.subjects import Subject

UNDELIVERED = Verdict("unknown", "the gesture was not seen to reach its code")
CONTESTED = Verdict("unknown", "the effect may be that of another view under the finger")
NO_DIFFERENCE = Verdict("unhandled", "delivered, with no difference from a simpler gesture")
_RESTLESS = Verdict("unknown", "the screen changes by itself, so effects prove nothing")
_ONLY_KEPT = Verdict("unknown", "it keeps the path, but nothing shows whether that is matched")

# Their controls take another time, so an animation that is under way would look different.
_NEED_REST = frozenset({Kind.LONG_CLICK, Kind.DOUBLE_TAP, Kind.FLING, Kind.DRAG})


def _is_another_mark(kind: Kind, trial: Trial, controls: list[Trial]) -> bool:
    """A canvas that goes by the clock draws the same path differently at another speed."""
    idle, *others = (each.end for each in controls)
    only_pixels = all(each.views == trial.end.views for each in others)
    is_marked = any(each.pixels != idle.pixels for each in others)
    return kind in (Kind.FLING, Kind.DRAG) and only_pixels and is_marked


class Comparison:
    def __init__(self, rig: Rig, stage: Stage, subject: Subject, stock: Relevance) -> None:
        """`stock` knows only the gestures that views have without any component's code."""
        self.stage = stage
        self.ran_in_controls: dict[Kind, Ran] = {}
        self._rig, self._code, self._subject, self._stock = rig, rig.code, subject, stock
        self._widget, self._touch = stage.widget, rig.touch
        self._plain_trials: list[Trial] = []
        self.reads_events = any(
            each.raw_events and self._code.is_own(each.class_name)
            for each in self._widget.view.handlers
        )

    def has_anyway(self, kind: Kind) -> bool:
        """By being clickable or a stock widget."""
        offered = self._stock.gestures_for(self._widget, self.stage.state.screen)
        return any(each.kind is kind for each in offered)

    async def judge(self, gesture: Gesture, timeline: Timeline) -> Verdict:
        kind, trial = gesture.kind, await self.stage.trial(timeline)
        if self._subject.is_stock_node and self._contents(self.stage.state):
            return await self._judge_container(gesture, timeline, trial)
        anyway = not self._subject.is_node and (
            self.has_anyway(kind) or (kind is Kind.CLICK and not self.reads_events)
        )
        for hit in filter(self._is_subjects, trial.hits):
            if hit.kind == kind and not self._code.is_empty(hit.method):
                is_others = self._subject.bond != "class" and not self._is_its_class(hit)
                is_no_miss = anyway or is_others or is_plain_click(hit)
                return Verdict("handled", f"callback {short_name(hit.method)}", is_no_miss)
        if sign := await self._motion(kind, timeline, trial):
            return Verdict("handled", sign, is_no_miss=True)
        if not self.was_delivered(kind, trial):
            return UNDELIVERED
        idle = await self.stage.trial(None)
        if trial.end.by("pixels") == idle.end.by("pixels") and not self._extra(trial, [idle]):
            return NO_DIFFERENCE
        if kind in (Kind.CLICK, Kind.SCROLL):
            self._plain_trials.append(trial)
        elif not self._could_tell(kind, trial) and not self._extra(trial, self._plain_trials):
            self._note_controls(kind, self._plain_trials)
            return NO_DIFFERENCE
        controls = [idle]
        controls += [await self.stage.trial(e) for e in controls_for(kind, timeline, self._touch)]
        self._note_controls(kind, controls)
        method = await self._own_code(kind, timeline, controls)
        if method and not self._subject.is_node:
            # A move may undo what the hold did, as in closing a menu, with no drag handled.
            is_sum = kind is Kind.DRAG and not self._is_in_own_classes(method)
            is_no_miss = anyway or is_sum or self._may_be_borrowed(method, timeline, trial)
            return Verdict("handled", f"code in {short_name(method)}", is_no_miss)
        effect = await self._own_effect(gesture, timeline, controls)
        if method:
            # R8 puts Compose's detectors into the app's lambdas, so their code alone is no miss.
            return Verdict("handled", f"code in {short_name(method)}", effect.result != "handled")
        if effect.result == "handled":
            is_its_doing = self.reads_events and self._was_given_most_of(timeline, trial)
            is_by_chance = _is_another_mark(kind, trial, controls) or (
                gesture.variant == "twist" and not reads_an_angle(self._code, trial.ran)
            )
            return Verdict("handled", effect.reason, anyway or not is_its_doing or is_by_chance)
        return effect

    async def judge_in_passing(self, gesture: Gesture, timeline: Timeline) -> Verdict:
        """For a swipe or a pinch whose effect may be gone soon after the fingers lift."""
        kind, trial = gesture.kind, await self.stage.trial(timeline)
        if not (self.was_delivered(kind, trial) and self._could_tell(kind, trial)):
            return NO_DIFFERENCE
        # Of a swipe's controls, the press where it ends would look like it.
        controls = controls_for(kind, timeline, self._touch)[: 1 if kind is Kind.SCROLL else 2]
        seen = await self.stage.before_lifting(timeline)
        others = [await self.stage.before_lifting(each) for each in controls]
        if seen in others:
            return NO_DIFFERENCE
        if self._is_contested(kind, timeline, trial):
            return CONTESTED
        if await self.stage.before_lifting(controls[0]) != others[0]:
            return _RESTLESS
        return Verdict("handled", "an effect on the screen while the fingers are down", True)

    async def _judge_container(self, gesture: Gesture, timeline: Timeline, trial: Trial) -> Verdict:
        """A list, sheet or drawer of Compose shows a swipe by moving what is in it."""
        if self._contents(trial.lifted) == self._contents(self.stage.state):
            return NO_DIFFERENCE
        if gesture.kind not in motion.SWIPES or self._is_contested(gesture.kind, timeline, trial):
            return CONTESTED
        if gesture.kind is Kind.SCROLL:
            return Verdict("handled", "its content moved with the finger", is_no_miss=True)
        (slow,) = [
            await self.stage.trial(e) for e in controls_for(Kind.FLING, timeline, self._touch)
        ]
        if self._contents(slow.end.state) == self._contents(trial.end.state):
            return NO_DIFFERENCE
        return Verdict("handled", "its content ended elsewhere than after a slow swipe", True)

    def _could_tell(self, kind: Kind, trial: Trial) -> bool:
        is_by_hand = self.reads_events and not self.has_anyway(kind)
        return not is_by_hand or could_tell(kind, self._code, trial.ran)

    def _note_controls(self, kind: Kind, controls: list[Trial]) -> None:
        known = self.ran_in_controls.get(kind, frozenset())
        self.ran_in_controls[kind] = known.union(*(each.ran for each in controls))

    async def _motion(self, kind: Kind, timeline: Timeline, trial: Trial) -> str:
        widget, before = self._widget, self.stage.state
        if kind is Kind.DRAG and motion.is_carried(widget, before, trial.lifted, timeline):
            return "a view went along with the finger"
        if kind not in motion.SWIPES or not motion.scrolls_along(widget, motion.travel(timeline)):
            return ""
        lifted = self._contents(trial.lifted)
        if lifted in (None, self._contents(before)) or self._is_contested(kind, timeline, trial):
            return ""
        if kind is Kind.SCROLL:
            return "its content moved with the finger"
        if self._contents(trial.end.state) in (None, lifted):
            return ""
        (slow,) = [await self.stage.trial(e) for e in controls_for(kind, timeline, self._touch)]
        stopped = self._contents(slow.lifted) == self._contents(slow.end.state) is not None
        return "its content moved on, which it does not after a slow swipe" if stopped else ""

    def _contents(self, state: State | None) -> object:
        widget = self._rig.subjects.locate(self._subject, state) if state else None
        return motion.contents(widget, state) if widget and state else None

    def was_delivered(self, kind: Kind, trial: Trial) -> bool:
        """A view with no hook for this kind cannot show it, and is given the benefit."""
        handlers = self._widget.view.handlers
        is_hooked = any(each.raw_events or kind in each.kinds for each in handlers)
        return not is_hooked or any(map(self._is_subjects, trial.hits))

    def _was_given_most_of(self, timeline: Timeline, trial: Trial) -> bool:
        """A view that only looks on, or that loses the touch to its parent, causes no effect."""
        own = (each for each in trial.hits if self._is_subjects(each))
        calls = sum(each.calls for each in own if ".onInterceptTouchEvent(" not in each.method)
        return self._subject.is_node or 2 * calls >= len(timeline.frames)

    def _extra(self, trial: Trial, others: list[Trial]) -> Ran:
        return self._code.acting(trial.ran.difference(*(each.ran for each in others)), trial.ran)

    async def _own_code(self, kind: Kind, timeline: Timeline, controls: list[Trial]) -> str:
        """A method with code that runs each time, and in no control and no simpler gesture."""
        trial = await self.stage.trial(timeline)
        extra = self._extra(trial, controls)
        if kind is Kind.CLICK and (drawing := await self._changed_drawing(extra, controls[0])):
            return drawing
        bounds = self._widget.view.bounds
        for other in code_controls_for(kind, timeline, bounds, self._touch):
            if extra:
                extra -= (await self.stage.trial(other)).ran
        if extra:
            extra &= (await self.stage.play(timeline)).ran  # Some code runs only the first time.
        methods = self._subjects_methods(extra, trial)
        return min(methods, key=lambda each: (not self._is_in_own_classes(each), each), default="")

    async def _changed_drawing(self, extra: Ran, idle: Trial) -> str:
        """On a screen that is always moving, a touch's effect is new code in what draws it."""
        drawn = {e for e in self._code.methods(idle.ran) if e.method.ref.name == "onDraw"}
        return next((str(e.method) for e in self._code.methods(extra) if e in drawn), "")

    async def _own_effect(
        self, gesture: Gesture, timeline: Timeline, controls: list[Trial]
    ) -> Verdict:
        kind, trial = gesture.kind, await self.stage.trial(timeline)
        senses: list[Sense] = ["views", "pixels"]
        differing = [each for each in senses if await self._differs(kind, timeline, controls, each)]
        if not differing or not self._could_tell(kind, trial):
            return NO_DIFFERENCE
        if kind is Kind.SHAPE and "views" not in differing:
            return _ONLY_KEPT  # Every path leaves its own picture.
        if self._is_contested(kind, timeline, trial):
            return CONTESTED
        again = (await self.stage.play(timeline)).end
        looks = [again]
        if kind in _NEED_REST and "views" not in differing:
            looks.append(await self.stage.later())
        for sense in (each for each in differing if each in self.stage.senses):
            if all(each.by(sense) == trial.end.by(sense) for each in looks):
                return Verdict("handled", f"an effect on the screen's {sense}")
            if kind is Kind.CLICK and await self._is_always_other(again.by(sense), sense):
                return Verdict("handled", f"an effect on the screen's {sense}")
        return _RESTLESS

    async def _is_always_other(self, seen: str, sense: Sense) -> bool:
        """Against a screen that stays as it is, any change at all is the tap's doing."""
        idle = (await self.stage.trial(None)).end.by(sense)
        return seen != idle == self.stage.start.by(sense)

    async def _differs(
        self, kind: Kind, timeline: Timeline, controls: list[Trial], sense: Sense
    ) -> bool:
        effect = (await self.stage.trial(timeline)).end.by(sense)
        idle, *others = (each.end.by(sense) for each in controls)
        if effect == idle or effect not in others or kind is not Kind.SCROLL:
            return effect != idle and effect not in others
        # A view that follows the finger ends as a tap there leaves it. Cancelling tells them apart.
        moved, unmoved = [await self.stage.trial(each) for each in cancelled_pair(timeline)]
        return moved.end.by(sense) not in (unmoved.end.by(sense), idle)

    def _is_subjects(self, hit: Hit) -> bool:
        widget = self._widget
        if self._subject.is_node:
            return self._is_its_class(hit)
        place = widget.window.owner if widget.parent is None else widget.view.class_name
        return hit.view_class == place and hit.resource_id in ("", widget.view.resource_id)

    def _is_its_class(self, hit: Hit) -> bool:
        return hit.handler_class in self._subject.classes

    def _others_handlers(self, trial: Trial) -> set[str]:
        """Those of the app's own that ran for other views, except the containers around this."""
        around = {each.view.class_name for each in self._widget.ancestors()}
        around.add(self._widget.window.owner)
        others = (hit for hit in trial.hits if not self._is_subjects(hit))
        return {
            hit.handler_class
            for hit in others
            if self._code.is_own(hit.handler_class)
            and not (hit.view_class in around and hit.kind is None and self._only_passes(hit))
        }

    def _only_passes(self, hit: Hit) -> bool:
        return self._subject.is_node or ".onTouch" not in hit.method

    def _subjects_methods(self, probes: Ran, trial: Trial) -> set[str]:
        """Where other handlers ran too, only the code in the subject's own classes is its own."""
        methods = {str(each.method) for each in self._code.methods(probes)}
        others = self._others_handlers(trial)
        if not others and self._subject.bond != "guess" and not self._subject.is_node:
            return methods
        classes = {hit.handler_class for hit in trial.hits if self._is_subjects(hit)} - others
        if self._subject.is_stock_node:
            return methods if any(map(self._is_in_own_classes, methods)) else set()
        prefixes = tuple(name + end for name in classes for end in ".$")
        return {
            each for each in methods if each.startswith(prefixes) or self._is_in_own_classes(each)
        }

    def _may_be_borrowed(self, method: str, timeline: Timeline, trial: Trial) -> bool:
        """Whether another view's handler, or a field that took the focus, could have called it."""
        if any(each.method == method for each in trial.hits if self._is_subjects(each)):
            return False
        landing = timeline.frames[0].pointers[0].point
        fields = (each for each in motion.inside(self._widget, self.stage.state) if each.is_field)
        is_on_a_field = any(each.view.bounds.contains(landing) for each in fields)
        return is_on_a_field or bool(self._others_handlers(trial))

    def _is_in_own_classes(self, method: str) -> bool:
        return method.startswith(
            tuple(name + end for name in self._subject.classes for end in ".$")
        )

    def _is_contested(self, kind: Kind, timeline: Timeline, trial: Trial) -> bool:
        landing, way = timeline.frames[0].pointers[0].point, motion.travel(timeline)
        own = self._widget
        for other in self.stage.state.widgets:
            if other is own or not other.view.bounds.contains(landing):
                continue
            is_around = any(each is other for each in own.ancestors())
            if kind in motion.SWIPES:
                takes = motion.scrolls_along(other, way) and not other.view.opaque
                if takes and not (is_around and motion.scrolls_along(own, way)):
                    return True
            elif not is_around and not self._is_row(other) and self._takes(other, kind):
                return True
        is_scrolling = kind in motion.SWIPES and motion.scrolls_along(own, way)
        return not (is_scrolling or self._subject.is_node) and bool(self._others_handlers(trial))

    def _is_row(self, other: Widget) -> bool:
        return other.parent is self._widget and self._widget.is_list

    def _takes(self, widget: Widget, kind: Kind) -> bool:
        offered = self._stock.gestures_for(widget, self.stage.state.screen)
        return any(gesture.kind == kind for gesture in offered)

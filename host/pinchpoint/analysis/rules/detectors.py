"""Category 1: from a call that feeds a detector, to its listeners, to their gestures."""

from functools import cache

from pinchpoint.analysis.behaviour.callees import GESTURE_DETECTOR, SCALE_DETECTOR, Callees
from pinchpoint.analysis.behaviour.reading import Reading
from pinchpoint.analysis.behaviour.touches import Action, Does, Event, Touch
from pinchpoint.analysis.behaviour.values import Tag
from pinchpoint.analysis.callbacks import (
    DOUBLE_TAP_LISTENER,
    GESTURE_LISTENER,
    SCALE_LISTENER,
    TABLE_ONE,
    Callback,
    callbacks_of,
)
from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.rules.handwritten import MOVING
from pinchpoint.analysis.rules.reached import reached_claims
from pinchpoint.analysis.terms import Category, Rules
from pinchpoint.analysis.tracing import Frame, Object, Site, may_be_same
from pinchpoint.gestures.kinds import Kind

_ONE_FINGER, _TWO_FINGERS = (Touch((Event(Action.MOVE, count),)) for count in (1, 2))


class Detectors:
    def __init__(self, callees: Callees, rules: Rules) -> None:
        self._callees, self._tracer, self._program = callees, callees.tracer, callees.program
        self._rules = rules
        self._of_detector = cache(self._examine_detector)
        self._of_listener = cache(self._examine_listener)
        self._reading = cache(lambda frame: Reading(callees, [frame]))
        self._settings = cache(self._find_settings)

    def claims(self, feed: Site, answer_matters: bool = False) -> Claims:
        """The claims of each detector that a call to `onTouchEvent` may be feeding.

        If the handler acts on that call's answer, a callback need only return true to count.
        """
        claims = Claims()
        for detector in self._tracer.objects(feed, 0) or [Object(GESTURE_DETECTOR)]:
            found = self._of_detector(detector, answer_matters) if detector.site else None
            claims.extend(_all_of_table_one(feed) if found is None else found)
        return claims

    def _examine_detector(self, detector: Object, answer_matters: bool) -> Claims | None:
        """None if one of its listeners cannot be traced."""
        is_scale = self._program.is_a(detector.type, SCALE_DETECTOR)
        role = SCALE_LISTENER if is_scale else GESTURE_LISTENER
        constructions = self._tracer.framework_constructor_calls(detector)
        listeners = [
            (listener, role)
            for call in constructions
            for listener in self._tracer.objects(
                call, 1 + call.instruction.operand.parameters.index(role)
            )
        ]
        if not is_scale:
            listeners += [(listener, DOUBLE_TAP_LISTENER) for listener, _ in listeners]
            for call in self._calls_on(detector, "setOnDoubleTapListener"):
                listeners += [(each, DOUBLE_TAP_LISTENER) for each in self._tracer.objects(call, 1)]
        if not constructions or any(self._is_untraced(each) for each, _ in listeners):
            return None
        claims = Claims()
        for listener, role in listeners:
            claims.extend(self._of_listener(listener, role, answer_matters))
        if self._rules is Rules.REFINED and self._long_press_is_off(detector):
            claims.evidence = [e for e in claims.evidence if ".onLongPress(" not in e[1].method]
        return claims

    def _is_untraced(self, listener: Object) -> bool:
        return not listener.exact and listener.type not in self._program.classes

    def _examine_listener(self, listener: Object, role: str, answer_matters: bool) -> Claims:
        claims = Claims()
        names = [listener.type] if listener.exact else self._program.subtypes(listener.type)
        for name in names:
            is_made = name in self._program.classes and self._program.classes[name].is_concrete
            if is_made and self._program.is_a(name, role):
                claims.listeners.add(name)
                this = listener._replace(type=name, exact=True)
                for callback in callbacks_of(role):
                    method = self._program.resolve(name, callback.signature)
                    if method and method.has_code:
                        frame = self._tracer.frame(method, this)
                        self._examine_callback(callback, frame, answer_matters, claims)
        return claims

    def _examine_callback(
        self, callback: Callback, frame: Frame, answer_matters: bool, claims: Claims
    ) -> None:
        reading = self._reading(frame)
        claims.extend(reached_claims(reading.survey, self._rules))
        kind, effects = callback.kind, reading.survey.effects
        if self._rules is Rules.PAPER:
            # R8 gives a merged class the overrides of all its parts; the others' call super.
            is_merged = self._tracer.class_tags(frame.method.ref.owner)
            if kind and not (is_merged and reading.survey.deferred and not effects):
                claims.add(Category.DETECTOR, kind, frame.method, "Table I: it is overridden")
            return
        if callback.name == "onShowPress":
            # It also comes before a slow scroll, so the listener's own bookkeeping shows no click.
            effects = [each for each in effects if each.does is Does.LOG or reading.matters(each)]
        if kind and effects:
            claims.add(Category.DETECTOR, kind, frame.method, "Table I: its override has an effect")
        elif kind and answer_matters and _may_return_true(reading):
            rule = "Table I: its override may return true, and the handler acts on that"
            claims.add(Category.DETECTOR, kind, frame.method, rule)
        if kind is Kind.SCROLL and _acts_on_two_fingers_only(reading):
            rule = "a second pointer has an effect of its own"
            claims.add(Category.DETECTOR, Kind.MULTI_TOUCH, frame.method, rule)
        if callback.name == "onDown":
            acts = [each for each in effects if each.does is Does.ACT]
            if any(each.tags & Tag.POSITION for each in acts) or (
                acts and not claims.gestures & MOVING
            ):
                claims.add(Category.DETECTOR, Kind.CLICK, frame.method, "a touch has an effect")

    def _long_press_is_off(self, detector: Object) -> bool:
        calls = self._calls_on(detector, "setIsLongpressEnabled")
        return bool(calls) and all(self._tracer.constants(call, 1) == {0} for call in calls)

    def _calls_on(self, detector: Object, name: str) -> list[Site]:
        return [
            call
            for call, receivers in self._settings(name)
            if any(each.site and may_be_same(each, detector) for each in receivers)
        ]

    def _find_settings(self, name: str) -> list[tuple[Site, list[Object]]]:
        return [
            (call, self._tracer.objects(call, 0))
            for place in self._program.calls_named(name)
            if self._program.is_a(place.instruction.operand.owner, GESTURE_DETECTOR)
            for call in self._tracer.contexts(place, (0, 1), depth=3)
        ]


def _may_return_true(reading: Reading) -> bool:
    """An answer that was worked out has no constant, but a branch chose it."""
    answers = (value for _, value in reading.survey.returns)
    return any(
        each.constant == 1 or (each.constant is None and each.conditions) for each in answers
    )


def _acts_on_two_fingers_only(reading: Reading) -> bool:
    if not reading.survey.tested & Tag.COUNT:
        return False
    with_one = {each.identity for each in reading.run(_ONE_FINGER).effects}
    with_two = reading.run(_TWO_FINGERS).effects
    return any(each.does is Does.ACT and each.identity not in with_one for each in with_two)


def _all_of_table_one(feed: Site) -> Claims:
    claims = Claims()
    for kind in TABLE_ONE:
        rule = "Table I: the detector or its listener cannot be traced"
        claims.add(Category.DETECTOR, kind, feed.frame.method, rule, assumed=True)
    return claims

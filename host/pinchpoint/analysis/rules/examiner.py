"""Examines one component's touch handlers under the chosen rules."""

from typing import NamedTuple

from pinchpoint.analysis.behaviour.callees import Callees
from pinchpoint.analysis.behaviour.reading import Reading
from pinchpoint.analysis.behaviour.touches import (
    ANYTHING,
    SWIPE,
    TWO_FINGERS,
    UNDETECTED,
    Action,
    Does,
    Run,
    Touch,
)
from pinchpoint.analysis.behaviour.values import Tag
from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.renamed import KnownClasses
from pinchpoint.analysis.rules.detectors import Detectors
from pinchpoint.analysis.rules.handwritten import refined_claims
from pinchpoint.analysis.rules.helpers import Helpers
from pinchpoint.analysis.rules.reached import reached_claims
from pinchpoint.analysis.terms import Category, Rules
from pinchpoint.analysis.tracing import Frame, Site, Tracer
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.framework import MOTION_EVENT
from pinchpoint.apk.program import Place
from pinchpoint.gestures.kinds import Kind

_FIGURE_FOUR = (
    "findPointerIndex(I)I",
    "getPointerCount()I",
    "getPointerId(I)I",
    "getX(I)F",
    "getY(I)F",
)


class Examination(NamedTuple):
    claims: Claims
    deferred: set[str]
    """The handlers of a stock superclass that still get events."""


class Examiner:
    def __init__(
        self, tracer: Tracer, known: KnownClasses, rules: Rules, reads_renamed: bool = True
    ) -> None:
        self._callees, self._rules = Callees(tracer, known, reads_renamed=reads_renamed), rules
        self.detectors = Detectors(self._callees, rules)
        self.helpers = Helpers(self._callees, known, rules)
        self.fed: set[Place] = set()
        """The calls that feed a detector and have been tied to a handler."""

    def handlers(
        self,
        frames: list[Frame],
        inherited: frozenset[Kind] = frozenset(),
        event_type: str = MOTION_EVENT,
    ) -> Examination:
        """`frames` are in the order that an event visits them."""
        reading = Reading(self._callees, frames, event_type=event_type)
        survey = reading.survey
        claims = reached_claims(survey, self._rules)
        for feed in survey.fed_detectors:
            self.fed.add(Place(feed.frame.method, feed.at))
            plain, answered = (
                self.detectors.claims(feed),
                self.detectors.claims(feed, answer_matters=True),
            )
            adds = answered.gestures != plain.gestures
            claims.extend(answered if adds and _acts_on_a_detectors_answer(reading) else plain)
            scrolls = self._rules is Rules.REFINED and Kind.SCROLL in plain.gestures
            if scrolls and _gets_only_two_fingers_moves(reading, feed):
                rule = "only the moves of two fingers reach a detector that scrolls"
                claims.add(Category.DETECTOR, Kind.MULTI_TOUCH, feed.frame.method, rule)
        for call in survey.calls if self._rules is Rules.REFINED else ():
            claims.extend(self.helpers.start_claims(call))
        for use in survey.fed_helpers:
            claims.extend(self.helpers.view_drag_claims(use))
        # What looks like the handler's own parsing may be a helper's that R8 has inlined.
        if not any(use.instruction.op is Op.GET for use in survey.fed_helpers):
            if self._rules is Rules.PAPER:
                claims.extend(_paper_claims(frames[-1], survey))
            else:
                besides = claims.gestures | (inherited if survey.deferred else set())
                claims.extend(refined_claims(reading, besides))
        return Examination(claims, survey.deferred)

    def callback(self, frame: Frame) -> Claims | None:
        """For a listener of recognised gestures. None if the refined rules find it empty."""
        survey = Reading(self._callees, [frame]).survey
        if self._rules is Rules.REFINED and not survey.effects:
            return None
        return reached_claims(survey, self._rules)


def _acts_on_a_detectors_answer(reading: Reading) -> bool:
    """By itself, by feeding a helper, or by taking the touch from its children."""
    detected, undetected = reading.survey, reading.run(UNDETECTED)
    acts = [each for each in detected.effects if each.does is Does.ACT]
    return (
        bool(reading.lacking_in(UNDETECTED, ANYTHING, acts))
        or len(detected.fed_helpers) > len(undetected.fed_helpers)
        or (_may_intercept(detected) and not _may_intercept(undetected))
    )


def _may_intercept(run: Run) -> bool:
    return any(
        site.frame.method.ref.name == "onInterceptTouchEvent" and value.constant != 0
        for site, value in run.returns
    )


def _gets_only_two_fingers_moves(reading: Reading, feed: Site) -> bool:
    def gets_moves(touch: Touch) -> bool:
        events = (event for site, event in reading.run(touch).feedings if site == feed)
        return any(each.action is Action.MOVE for each in events)

    is_counted = reading.survey.tested & Tag.COUNT
    return bool(is_counted) and gets_moves(TWO_FINGERS) and not gets_moves(SWIPE)


def _paper_claims(frame: Frame, survey: Run) -> Claims:
    claims = Claims()
    if (survey.fed_detectors or survey.fed_helpers) and not survey.reads_coordinates:
        return claims
    for kind in (Kind.SCROLL, Kind.SCALE):
        rule = "every hand-written handler gets it"
        claims.add(Category.CUSTOM, kind, frame.method, rule, assumed=True)
    for call in survey.calls:
        called = call.instruction.operand
        if called.owner == MOTION_EVENT and called.signature in _FIGURE_FOUR:
            rule = f"Figure 4: it calls {called.name}"
            claims.add(Category.CUSTOM, Kind.MULTI_TOUCH, call.frame.method, rule)
    return claims

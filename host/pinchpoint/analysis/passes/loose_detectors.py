"""Detectors that are fed from somewhere no other pass starts, such as a map overlay."""

from pinchpoint.analysis.behaviour.callees import GESTURE_DETECTOR, SCALE_DETECTOR
from pinchpoint.analysis.claims import Subject
from pinchpoint.analysis.gesture_map import Scope
from pinchpoint.analysis.passes.context import Context


def examine_loose_detectors(context: Context) -> None:
    program = context.program
    for place in program.calls_named("onTouchEvent"):
        receiver_types = program.supertypes(place.instruction.operand.owner)
        if receiver_types.isdisjoint((GESTURE_DETECTOR, SCALE_DETECTOR)):
            continue
        if place in context.examiner.fed or context.known.is_library_method(place.method):
            continue
        with context.attempt(place.method):
            for feed in context.tracer.contexts(place, (0,)):
                frames = (feed.frame, *([feed.frame.caller.frame] if feed.frame.caller else []))
                if any(map(context.works_inside_helper, frames)):
                    continue
                if any(each.site for each in context.tracer.objects(feed, 0)):
                    claims = context.examiner.detectors.claims(feed)
                    listeners = tuple(sorted(claims.listeners))
                    subject = Subject(context.registrar(feed.frame), Scope.ATTACHED, listeners)
                    context.ledger.record(subject, claims)

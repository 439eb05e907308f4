"""Calls that give a stock view a gesture, such as a long-click listener or a context menu."""

from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.knowledge import Registration, knowledge
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.tracing import Object, Site
from pinchpoint.apk import is_library
from pinchpoint.apk.program import Place


def examine_registrations(context: Context) -> None:
    for registration in knowledge().registrations:
        for name in registration.methods:
            for place in context.program.calls_named(name):
                with context.attempt(place.method):
                    if _is_registration(context, registration, place):
                        sources = (registration.view, registration.listener)
                        for call in context.tracer.contexts(place, sources):
                            _examine(context, registration, call)


def _is_registration(context: Context, registration: Registration, place: Place) -> bool:
    program, called = context.program, place.instruction.operand
    if len(place.instruction.sources) != 2 or place.instruction.variant == "static":
        return False
    if place.method.ref.signature == called.signature:
        return False  # An override that passes its argument on; its callers are the registrations.
    if registration.of and program.supertypes(called.owner).isdisjoint(registration.of):
        return False
    # The app may have a method of the same name that takes a listener of its own.
    declared = program.resolve(called.owner, called.signature)
    is_stock = declared is None or is_library(declared.ref.owner)
    return is_stock or (bool(registration.of) and is_library(called.parameters[0]))


def _examine(context: Context, registration: Registration, call: Site) -> None:
    tracer = context.tracer
    if registration.argument is not None:
        numbers = tracer.constants(call, registration.listener)
        listeners: list[Object | None] = (
            [None] if numbers and registration.argument in numbers else []
        )
    else:
        traced = tracer.objects(call, registration.listener)
        listeners = [*context.concrete(traced)] or ([None] if traced else [])
    for listener in listeners:
        claims = _callback_claims(context, registration, listener)
        if claims is not None:
            for kind in registration.gestures_under(context.rules):
                rule = f"it calls {call.instruction.operand.name}"
                claims.add(registration.category, kind, call.frame.method, rule)
            views = tracer.objects(call, registration.view)
            for subject in context.subjects(
                call.frame, views, (listener.type,) if listener else ()
            ):
                context.ledger.record(subject, claims)


def _callback_claims(
    context: Context, registration: Registration, listener: Object | None
) -> Claims | None:
    if listener is None:
        return Claims()
    context.examined_listeners.add(listener.type)
    for named in (
        context.program.methods_named(registration.callback) if registration.callback else ()
    ):
        if context.program.resolve(
            listener.type, named.ref.signature
        ) is named and named.ref.parameters[0].startswith("android."):
            return context.examiner.callback(context.tracer.frame(named, listener))
    return Claims()

"""Touch listeners, each tied to the views that it is set on."""

from pinchpoint.analysis.callbacks import ON_TOUCH, TOUCH_LISTENER
from pinchpoint.analysis.claims import Claims, Subject
from pinchpoint.analysis.gesture_map import Scope
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.tracing import Object
from pinchpoint.apk.framework import VIEW


def examine_touch_listeners(context: Context) -> None:
    program, tracer = context.program, context.tracer
    examined: dict[Object, Claims] = {}

    def claims_of(listener: Object) -> Claims:
        if listener not in examined:
            method = program.resolve(listener.type, ON_TOUCH.signature)
            frames = [tracer.frame(method, listener)] if method and method.has_code else []
            examined[listener] = context.examiner.handlers(frames).claims if frames else Claims()
            context.examined_listeners.add(listener.type)
        return examined[listener]

    for place in program.calls_named("setOnTouchListener"):
        if place.instruction.operand.parameters == (TOUCH_LISTENER,):
            with context.attempt(place.method):
                for call in tracer.contexts(place, (0, 1)):
                    views = tracer.objects(call, 0)
                    for listener in context.concrete(tracer.objects(call, 1)):
                        for subject in context.subjects(call.frame, views, (listener.type,)):
                            context.ledger.record(subject, claims_of(listener))

    # Those that reach their view by a way that cannot be traced are found by their class.
    tied = {listener.type for listener in examined}
    for name in program.subtypes(TOUCH_LISTENER):
        if name not in tied and program.classes[name].is_concrete:
            with context.attempt(f"{name}.{ON_TOUCH.signature}"):
                for listener in tracer.instances(name):
                    assert listener.site
                    owner = (
                        name if program.is_a(name, VIEW) else context.registrar(listener.site.frame)
                    )
                    context.ledger.record(
                        Subject(owner, Scope.ATTACHED, (name,)), claims_of(listener)
                    )

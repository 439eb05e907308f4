"""Touch listeners, each tied to the views that it is set on."""

from pinchpoint.analysis.callbacks import ON_TOUCH, TOUCH_LISTENER
from pinchpoint.analysis.claims import Claims, Subject
from pinchpoint.analysis.gesture_map import Scope
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.tracing import Object
from pinchpoint.apk import is_library
from pinchpoint.apk.framework import VIEW
from pinchpoint.apk.program import Method, Place


def examine_touch_listeners(context: Context) -> None:
    program, listeners = context.program, _Listeners(context)
    for place in program.calls_named("setOnTouchListener"):
        if place.instruction.operand.parameters == (TOUCH_LISTENER,):
            with context.attempt(place.method):
                listeners.tie_to_views(place)
    for name in program.subtypes(TOUCH_LISTENER):
        if name not in listeners.classes:
            with context.attempt(f"{name}.{ON_TOUCH.signature}"):
                listeners.record_by_class(name)
    context.examined_listeners |= listeners.classes


class _Listeners:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._claims: dict[Object | Method, Claims] = {}
        self.classes: set[str] = set()

    def tie_to_views(self, registration: Place) -> None:
        context, tracer = self._context, self._context.tracer
        for call in tracer.contexts(registration, (0, 1)):
            views = tracer.objects(call, 0)
            for listener in context.concrete(tracer.objects(call, 1)):
                for subject in context.subjects(call.frame, views, (listener.type,)):
                    context.ledger.record(subject, self._claims_of(listener))

    def record_by_class(self, name: str) -> None:
        """For a listener that reaches its view by a way that cannot be traced."""
        context = self._context
        for listener in context.tracer.instances(name):
            assert listener.site
            is_view = context.program.is_a(name, VIEW)
            owner = name if is_view else context.registrar(listener.site.frame)
            subject = Subject(owner, Scope.ATTACHED, (name,))
            context.ledger.record(subject, self._claims_of(listener))

    def _claims_of(self, listener: Object) -> Claims:
        context = self._context
        method = context.program.resolve(listener.type, ON_TOUCH.signature)
        if method is None or not method.has_code:
            return Claims()
        # A library's listener, such as the one that opens popups, does the same for all its users.
        is_stock = is_library(listener.type) and not context.tracer.class_tags(listener.type)
        key = method if is_stock else listener
        if key not in self._claims:
            frame = context.tracer.frame(method, listener)
            self._claims[key] = context.examiner.handlers([frame]).claims
        self.classes.add(listener.type)
        return self._claims[key]

"""Views, activities and dialogs that handle touches themselves, or inherit a widget's gestures."""

from pinchpoint.analysis.callbacks import ON_DRAG_EVENT, TOUCH_HANDLERS, implementations_of
from pinchpoint.analysis.claims import Claims, Subject
from pinchpoint.analysis.gesture_map import Scope
from pinchpoint.analysis.knowledge import knowledge
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.terms import Category, Hazard, Rules
from pinchpoint.analysis.tracing import Frame, Object
from pinchpoint.apk.framework import VIEW
from pinchpoint.gestures.kinds import Kind


def examine_views_and_windows(context: Context) -> None:
    program = context.program
    handlers = (*TOUCH_HANDLERS, ON_DRAG_EVENT)
    roots = {m.ref.owner for each in handlers for m in implementations_of(program, each)}
    for widget in knowledge().widgets:
        roots.update(widget.classes, context.known.names_of_widget(widget.classes[0]))
    for name in sorted({name for root in roots for name in program.subtypes(root)}):
        with context.attempt(name):
            scope = Scope.VIEW if program.is_a(name, VIEW) else Scope.WINDOW
            context.ledger.record(Subject(name, scope), _claims_of(context, name))
            context.examined.add(name)


def _claims_of(context: Context, name: str) -> Claims:
    claims, inherited = Claims(), _inherited_claims(context, name)
    handlers = [each for each in TOUCH_HANDLERS if context.program.is_a(name, each.owner)]
    frames = [frame for each in handlers if (frame := _override(context, name, each.signature))]
    if frames:
        claims, deferred = context.examiner.handlers(frames, frozenset(inherited.gestures))
        replaced = {frame.method.ref.name for frame in frames} - deferred
        if context.rules is Rules.REFINED and replaced - {"onInterceptTouchEvent"}:
            inherited = Claims()
    claims.extend(inherited)
    frame = _override(context, name, ON_DRAG_EVENT.signature)
    if frame and context.examiner.callback(frame) is not None:
        claims.add(Category.BUILT_IN, Kind.DRAG, frame.method, "it takes part in drag and drop")
    return claims


def _inherited_claims(context: Context, name: str) -> Claims:
    claims = Claims()
    if nearest := context.known.nearest_widget(name):
        owner, widget = nearest
        usual_name = owner if owner in widget.classes else widget.classes[0]
        rule = f"built in: {usual_name.rpartition('.')[2]}"
        built_in: list[Kind | Hazard] = [*widget.gestures_under(context.rules), *widget.hazards]
        for what in built_in:
            claims.add(widget.category, what, f"{owner}.onTouchEvent", rule)
    return claims


def _override(context: Context, name: str, signature: str) -> Frame | None:
    """A known widget's own handler is not read: the knowledge file says what it does."""
    method = context.program.resolve(name, signature)
    if method is None or not method.has_code:
        return None
    nearest = context.known.nearest_widget(name)
    if nearest and context.program.is_a(nearest[0], method.ref.owner):
        return None
    this = Object(name, exact=context.program.classes[name].is_concrete)
    return context.tracer.frame(method, this)

"""`ItemTouchHelper` and `OnItemTouchListener`, which reach their list by calls that R8 inlines."""

from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.knowledge import Helper
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.renamed import RECYCLER_VIEW
from pinchpoint.analysis.terms import Category
from pinchpoint.analysis.tracing import Frame, Object, Site
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.framework import MOTION_EVENT
from pinchpoint.gestures.kinds import Kind


def examine_item_touch_helpers(context: Context) -> None:
    for helper_class in context.known.names_of_helper(Helper.ITEM_TOUCH):
        for name in context.program.subtypes(helper_class):
            for place in context.program.allocations(name):
                with context.attempt(place.method):
                    for made in context.tracer.contexts(place, ()):
                        helper = Object(name, made, exact=True)
                        claims = context.examiner.helpers.item_touch_claims(helper, place.method)
                        _record(context, made.frame, claims, helper)


def examine_item_touch_listeners(context: Context) -> None:
    for interface, signatures in _listener_interfaces(context).items():
        for name in context.program.subtypes(interface):
            with context.attempt(f"{name}.{signatures[0]}"):
                for listener in context.tracer.instances(name):
                    _examine_listener(context, listener, signatures)


def examine_renamed_scroll_listeners(context: Context) -> None:
    """Where `addOnScrollListener` has its name, it is found as a registration."""
    if context.program.methods_named("addOnScrollListener"):
        return
    for base in _scroll_listener_bases(context):
        for name in context.program.subtypes(base):
            with context.attempt(name):
                for listener in context.tracer.instances(name):
                    assert listener.site
                    maker = listener.site.frame
                    if not context.known.is_library(maker.method.ref.owner):
                        claims = Claims()
                        for kind in (Kind.SCROLL, Kind.FLING):
                            claims.add(
                                Category.BUILT_IN,
                                kind,
                                maker.method,
                                "it listens to a list's scrolling",
                            )
                        _record(context, maker, claims, listener)


def _scroll_listener_bases(context: Context) -> set[str]:
    """`OnScrollListener` has no fields, and `onScrolled` takes the list and two distances."""
    program, bases = context.program, set()
    for view in context.known.names_of_widget(RECYCLER_VIEW):
        wanted = sorted([view, "int", "int"])
        for place in program.calls_named("onScrollChanged"):
            if place.method.ref.owner == view:
                calls = (
                    e.operand for e in place.method.code.instructions if e.variant == "virtual"
                )
                bases |= {each.owner for each in calls if sorted(each.parameters) == wanted}
    return {name for name in bases if name in program.classes and not program.classes[name].fields}


def _examine_listener(context: Context, listener: Object, signatures: list[str]) -> None:
    assert listener.site
    maker = listener.site.frame
    methods = (context.program.resolve(listener.type, each) for each in signatures)
    frames = [context.tracer.frame(method, listener) for method in methods if method]
    # RecyclerView's fast scroller and ItemTouchHelper have listeners of their own.
    is_stock = context.known.is_library_method(maker.method)
    if frames and not is_stock and not any(map(context.works_inside_helper, frames)):
        context.examined_listeners.add(listener.type)
        _record(context, maker, context.examiner.handlers(frames).claims, listener)


def _listener_interfaces(context: Context) -> dict[str, list[str]]:
    """The interfaces through which a RecyclerView hands events on, with those methods."""
    found: dict[str, dict[str, None]] = {}
    for name in context.known.names_of_widget(RECYCLER_VIEW):
        for method in context.program.classes[name].methods.values():
            if MOTION_EVENT in method.ref.parameters:
                for each in method.code.instructions:
                    if each.variant == "interface" and MOTION_EVENT in each.operand.parameters:
                        found.setdefault(each.operand.owner, {})[each.operand.signature] = None
    return {
        name: sorted(signatures, key=lambda s: s.endswith("V"))
        for name, signatures in found.items()
    }


def _record(context: Context, frame: Frame, claims: Claims, attached: Object) -> None:
    lists = _lists_used_in(context, frame)
    for subject in context.subjects(frame, lists, (attached.type,)):
        if not subject.view_ids:
            # The agent cannot see these listeners, so in doubt every list gets the gestures.
            is_view = subject.component in {each.type for each in lists}
            names = context.known.names_of_widget(RECYCLER_VIEW)
            subject = subject._replace(
                view_classes=(subject.component,) if is_view else tuple(names)
            )
        context.ledger.record(subject, claims)


def _lists_used_in(context: Context, frame: Frame) -> list[Object]:
    program, names = context.program, set(context.known.names_of_widget(RECYCLER_VIEW))
    attaching: list[tuple[Site, int]] = []
    others: list[tuple[Site, int]] = []
    for at in frame.flow.order:
        each = frame.flow.instructions[at]
        if each.op is Op.INVOKE:
            types = [
                *([] if each.variant == "static" else [each.operand.owner]),
                *each.operand.parameters,
            ]
        elif each.op is Op.PUT:
            types = [each.operand.type]
        else:
            continue
        for source, name in enumerate(types):
            if names & program.supertypes(name) and context.tracer.is_live(Site(frame, at)):
                is_attaching = (
                    context.known.helper(each.operand.owner)
                    or each.operand.name == "addOnItemTouchListener"
                )
                (attaching if is_attaching else others).append((Site(frame, at), source))
    return list(
        {view: None for use in attaching or others for view in context.tracer.objects(*use)}
    )

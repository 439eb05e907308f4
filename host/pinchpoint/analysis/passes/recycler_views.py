"""`ItemTouchHelper` and `OnItemTouchListener`, which reach their list by calls that R8 inlines."""

from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.knowledge import Helper
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.renamed import RECYCLER_VIEW
from pinchpoint.analysis.tracing import Frame, Object, Site
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.framework import MOTION_EVENT
from pinchpoint.apk.program import Method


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
    program = context.program
    for interface, signatures in _listener_interfaces(context).items():
        for name in program.subtypes(interface):
            methods = [program.resolve(name, signature) for signature in signatures]
            for listener in context.tracer.instances(name):
                assert listener.site
                if not _is_library_code(context, listener.site.frame.method, methods):
                    with context.attempt(methods[0]):
                        frames = [context.tracer.frame(each, listener) for each in methods if each]
                        claims = context.examiner.handlers(frames).claims
                        context.examined_listeners.add(name)
                        _record(context, listener.site.frame, claims, listener)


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


def _is_library_code(context: Context, maker: Method, methods: list[Method | None]) -> bool:
    """RecyclerView's fast scroller and ItemTouchHelper have listeners of their own."""
    known = context.known
    if known.is_library(maker.ref.owner):
        return True
    instructions = (each for method in methods if method for each in method.code.instructions)
    return any(each.op is Op.GET and known.helper(each.operand.owner) for each in instructions)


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
    attaching, others = [], []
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

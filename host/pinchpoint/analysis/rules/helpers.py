"""What `ViewDragHelper` and `ItemTouchHelper` do, given the callback that the app hands them.

Callbacks are found by their types, since R8 renames them.
"""

from pinchpoint.analysis.behaviour.callees import Callees
from pinchpoint.analysis.behaviour.reading import Reading
from pinchpoint.analysis.behaviour.values import Tag, Value
from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.renamed import KnownClasses
from pinchpoint.analysis.terms import Category, Hazard, Rules
from pinchpoint.analysis.tracing import Frame, Object, Site
from pinchpoint.apk.framework import VIEW
from pinchpoint.gestures.kinds import Kind

_SWIPE_FLAGS, _DRAG_FLAGS = 0xFF00, 0xFF0000


class Helpers:
    def __init__(self, callees: Callees, known: KnownClasses, rules: Rules) -> None:
        self._callees, self._tracer, self._program = callees, callees.tracer, callees.program
        self._folding = Callees(callees.tracer, known, folds_settings=True)
        self._known, self._rules = known, rules

    def view_drag_claims(self, use: Site) -> Claims:
        claims = Claims()
        rule = "it feeds a ViewDragHelper"
        claims.add(Category.BUILT_IN, Kind.DRAG, use.frame.method, rule)
        helpers = self._tracer.objects(use, 0) if use.instruction.sources else []
        callbacks = [each for helper in helpers for each in self._callbacks_of(helper)]
        claims.listeners.update(each.type for each in callbacks)
        if not callbacks or self._rules is Rules.PAPER:
            claims.add(Category.BUILT_IN, Kind.FLING, use.frame.method, rule, assumed=True)
        for frame in (frame for each in callbacks for frame in self._methods_of(each)):
            if frame.method.ref.parameters in ((VIEW, "float", "float"), (VIEW, "float")):
                reading = Reading(self._callees, [frame], floats=Value(Tag.VELOCITY))
                if any(each.sources & Tag.VELOCITY for each in reading.survey.effects):
                    rule = "the velocity of the release reaches an effect"
                    claims.add(Category.BUILT_IN, Kind.FLING, frame.method, rule)
        return claims

    def item_touch_claims(self, helper: Object, made_in: object) -> Claims:
        claims = Claims()
        callbacks = self._callbacks_of(helper)
        claims.listeners.update(each.type for each in callbacks)
        for callback in callbacks or (None,):
            frames = self._methods_of(callback) if callback and self._rules is Rules.REFINED else []
            flags = self._movement_flags(frames)
            kinds = []
            may_swipe = flags is None or flags & _SWIPE_FLAGS
            if may_swipe and self._allows(frames, "isItemViewSwipeEnabled"):
                kinds += [(Kind.SCROLL, "swiped"), (Kind.FLING, "swiped")]
            if flags is None or flags & _DRAG_FLAGS:
                kinds.append((Kind.DRAG, "dragged"))
                if self._allows(frames, "isLongPressDragEnabled"):
                    kinds.append((Kind.LONG_CLICK, "picked up"))
            for kind, how in kinds:
                rule = f"an ItemTouchHelper lets rows be {how}"
                claims.add(Category.BUILT_IN, kind, made_in, rule, assumed=flags is None)
        rule = "an ItemTouchHelper's callback works with row positions"
        claims.add(Category.BUILT_IN, Hazard.LIST_POSITION, made_in, rule, assumed=True)
        return claims

    def _callbacks_of(self, helper: Object) -> list[Object]:
        """A callback is the one object of an app class, other than a view, given at the start."""
        program, tracer = self._program, self._tracer
        owners = list(filter(self._known.helper, program.lineage(helper.type)))
        fields = [
            field
            for field in (program.classes[owners[0]].fields if owners and helper.site else ())
            if program.is_class(field.type) and not program.is_a(field.type, VIEW)
        ]
        # The helper's inner classes have no subclasses, and neither has a callback that R8 merged.
        extended = [field for field in fields if len(program.subtypes(field.type)) > 1]
        given = filter(tracer.is_set_at_construction, extended)
        objects = (each for field in given for each in tracer.field_objects(helper, field))
        return [each for each in objects if each.exact and each.type in program.classes]

    def _methods_of(self, callback: Object) -> list[Frame]:
        classes = (self._program.classes.get(name) for name in self._program.lineage(callback.type))
        signatures = {signature: None for each in classes if each for signature in each.methods}
        methods = (self._program.resolve(callback.type, signature) for signature in signatures)
        return [
            self._tracer.frame(m, callback) for m in methods if m and m.has_code and not m.is_static
        ]

    def _movement_flags(self, frames: list[Frame]) -> int | None:
        """Every flag that `getMovementFlags` may return, or None if that cannot be worked out."""
        flags = None
        for frame in frames:
            ref = frame.method.ref
            is_it = ref.name == "getMovementFlags" or (
                ref.returns == "int" and self._is_abstract_above(frame) and len(ref.parameters) <= 2
            )
            if is_it:
                for _, value in Reading(self._folding, [frame]).survey.returns:
                    if not isinstance(value.constant, int):
                        return None
                    flags = (flags or 0) | value.constant
        return flags

    def _is_abstract_above(self, frame: Frame) -> bool:
        ref = frame.method.ref
        classes = (self._program.classes.get(name) for name in self._program.lineage(ref.owner))
        above = (each.methods.get(ref.signature) for each in classes if each)
        return any(method and not method.has_code for method in above)

    def _allows(self, frames: list[Frame], switch: str) -> bool:
        named = [frame for frame in frames if frame.method.ref.name == switch]
        returns = Reading(self._folding, named).survey.returns
        return not returns or any(value.constant != 0 for _, value in returns)

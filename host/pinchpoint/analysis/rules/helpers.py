"""What `ViewDragHelper` and `ItemTouchHelper` do, given the callback that the app hands them.

Callbacks are found by their types, since R8 renames them.
"""

from pinchpoint.analysis.behaviour.callees import Callees
from pinchpoint.analysis.behaviour.reading import Reading
from pinchpoint.analysis.behaviour.values import Tag, Value
from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.knowledge import Helper
from pinchpoint.analysis.renamed import KnownClasses
from pinchpoint.analysis.terms import Category, Hazard, Rules
from pinchpoint.analysis.tracing import Frame, Object, Site
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.framework import VIEW
from pinchpoint.apk.made_up_names import is_made_up
from pinchpoint.gestures.kinds import Kind

_SWIPE_FLAGS, _DRAG_FLAGS = 0xFF00, 0xFF0000
# The helper's own masks, of the horizontal and the relative directions.
_MASKS = (0x0C0C0C, 0x303030)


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

    def start_claims(self, call: Site) -> Claims:
        """For a handler's call: `startDrag`, which R8 renames or inlines, picks up a row."""
        claims, called = Claims(), call.instruction.operand
        is_helpers = self._known.helper(called.owner) is Helper.ITEM_TOUCH
        if is_helpers and is_made_up(called.owner) and called.returns == "void":
            is_own = not self._known.is_library(call.frame.method.ref.owner)
            if is_own and called.name != "<init>" and len(called.parameters) in (1, 2):
                claims.add(
                    Category.BUILT_IN, Kind.DRAG, call.frame.method, "it starts a row's drag"
                )
        return claims

    def item_touch_claims(self, helper: Object, made_in: object) -> Claims:
        claims = Claims()
        callbacks = self._callbacks_of(helper)
        claims.listeners.update(each.type for each in callbacks)
        for callback in callbacks or (None,):
            frames = self._methods_of(callback) if callback and self._rules is Rules.REFINED else []
            flags = self._movement_flags(frames)
            is_refined = self._rules is Rules.REFINED
            if callback is None and is_refined:
                flags = self._inlined_flags(helper)
            kinds = []
            may_swipe = (flags is None or flags & _SWIPE_FLAGS) and not _ignores_swipes(frames)
            if may_swipe and self._allows(frames, "isItemViewSwipeEnabled"):
                kinds += [(Kind.SCROLL, "swiped"), (Kind.FLING, "swiped")]
            if flags is None or flags & _DRAG_FLAGS:
                kinds.append((Kind.DRAG, "dragged"))
                is_off = is_refined and self._lost_its_long_press(helper)
                if self._allows(frames, "isLongPressDragEnabled") and not is_off:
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

    def _inlined_flags(self, helper: Object) -> int | None:
        """R8 inlines an app's only callback into the helper, leaving its flags as a literal."""
        flags = 0
        for name in filter(self._known.helper, self._program.lineage(helper.type)):
            for method in self._program.classes[name].methods.values():
                for each in method.code.instructions:
                    if each.op is Op.CONST and _are_movement_flags(each.operand):
                        flags |= each.operand
        return flags or None

    def _lost_its_long_press(self, helper: Object) -> bool:
        """Whether R8 has removed the code that picks a row up, as every callback turns it off."""
        program = self._program
        names = set(filter(self._known.helper, program.lineage(helper.type)))
        handlers = [
            each
            for each in program.methods_named("onLongPress")
            if names & {field.type for field in program.classes[each.ref.owner].fields}
        ]
        calls = (i.operand for m in handlers for i in m.code.instructions if i.op is Op.INVOKE)
        return bool(handlers) and not any(c.owner in names and c.returns == "void" for c in calls)

    def _is_abstract_above(self, frame: Frame) -> bool:
        ref = frame.method.ref
        classes = (self._program.classes.get(name) for name in self._program.lineage(ref.owner))
        above = (each.methods.get(ref.signature) for each in classes if each)
        return any(method and not method.has_code for method in above)

    def _allows(self, frames: list[Frame], switch: str) -> bool:
        named = [frame for frame in frames if frame.method.ref.name == switch]
        returns = Reading(self._folding, named).survey.returns
        return not returns or any(value.constant != 0 for _, value in returns)


def _are_movement_flags(number: int) -> bool:
    """As `makeMovementFlags` gives them: the low byte is the union of the other two."""
    is_union = number & 0xFF == (number >> 8 | number >> 16) & 0x3F
    return is_union and number > 0xFF and not number & ~0x3F3F3F and number not in _MASKS


def _ignores_swipes(frames: list[Frame]) -> bool:
    swiped = (each.method for each in frames if each.method.ref.name == "onSwiped")
    return any(len(each.code.instructions) == 1 for each in swiped)

"""Decides, for each call in a handler, whether to read the code that it runs."""

from enum import Enum, auto
from functools import cache

from pinchpoint.analysis.knowledge import Helper
from pinchpoint.analysis.renamed import KnownClasses
from pinchpoint.analysis.tracing import Frame, Object, Site, Tracer
from pinchpoint.apk import is_library
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.dex import FieldRef, MethodRef
from pinchpoint.apk.framework import MOTION_EVENT, VIEW
from pinchpoint.apk.program import Method

GESTURE_DETECTOR = "android.view.GestureDetector"
SCALE_DETECTOR = "android.view.ScaleGestureDetector"

_MAX_TARGETS = 8
_OBJECT, _STRING = "java.lang.Object", "java.lang.String"
_LIST = "java.util.List"


class Route(Enum):
    APP = auto()
    OUTSIDE = auto()
    """The framework or a library, known by its name."""
    UNKNOWN = auto()
    """Native code, or too many possible targets."""
    EVENT = auto()
    DETECTOR = auto()
    DRAG_HELPER = auto()
    SUPERCLASS = auto()
    """The handler of a framework class or a known widget."""
    NOTHING = auto()
    COMPUTES = auto()
    """Code that is not read, and whose result is taken to follow from its arguments."""
    FAILS = auto()
    """A compiler's check that has failed."""


class Callees:
    def __init__(
        self,
        tracer: Tracer,
        known: KnownClasses,
        folds_settings: bool = False,
        reads_renamed: bool = True,
    ) -> None:
        """With `folds_settings`, any number that is always stored the same counts as constant.

        A renamed library's code is read by default, since its names no longer say what it does.
        """
        self._reads_renamed = reads_renamed
        self.tracer, self.program, self._known = tracer, tracer.program, known
        self._folds_settings = folds_settings
        self.route = cache(self._route)
        self.fixed_number = cache(self._fixed_number)

    def without_caller(self, frame: Frame) -> Frame:
        """A class that R8 merged keeps its caller, which says which of its parts is meant."""
        is_merged = self.tracer.class_tags(frame.method.ref.owner)
        return frame if is_merged else self.tracer.frame(frame.method, frame.this)

    def defines(self, field: FieldRef) -> bool:
        return self.program.declaration(field).owner in self.program.classes

    def as_declared(self, ref: MethodRef) -> MethodRef:
        """Names an inherited framework method by its framework class, such as `PointF`."""
        program = self.program
        if not self._reads_renamed and program.is_a(ref.owner, _LIST):
            return ref._replace(owner=_LIST)
        if ref.owner not in program.classes or program.resolve(ref.owner, ref.signature):
            return ref
        outside = (name for name in program.lineage(ref.owner) if name not in program.classes)
        owner = next(outside, _OBJECT)
        return ref if owner == _OBJECT else ref._replace(owner=owner)

    def belongs_to_drag_helper(self, field: FieldRef) -> bool:
        """R8 inlines the helper's methods, which then show as reads of its fields."""
        is_its_state = field.type == "android.view.VelocityTracker"
        return is_its_state and self._known.helper(field.owner) is Helper.VIEW_DRAG

    def _fixed_number(self, load: Site, field: FieldRef) -> int | None:
        is_setting = self._folds_settings and field.type in ("int", "boolean")
        if not is_setting and field not in self.tracer.class_tags(field.owner):
            return None
        numbers = self.tracer.result_constants(load)
        return numbers.pop() if numbers and len(numbers) == 1 else None

    def _route(self, call: Site, with_event: bool) -> tuple[Route, list[Frame]]:
        ref: MethodRef = call.instruction.operand
        if ref.owner == MOTION_EVENT:
            return Route.EVENT, []
        if self._known.helper(ref.owner) is Helper.VIEW_DRAG:
            return Route.DRAG_HELPER if with_event else Route.OUTSIDE, []
        declared = self.program.resolve(ref.owner, ref.signature)
        if call.instruction.variant == "static" and declared and (check := _as_check(declared)):
            return check, []
        if MOTION_EVENT in ref.parameters or SCALE_DETECTOR in ref.parameters:
            return self._route_event(call, declared)
        if not self._reads_renamed and not with_event and self._is_renamed_library(ref):
            is_judged = ref.returns == "void" or self.program.is_a(ref.owner, _LIST)
            return Route.OUTSIDE if is_judged else Route.COMPUTES, []
        is_unread = ref.owner not in self.program.classes or (
            is_library(ref.owner) and not self._folds_settings and not with_event
        )
        return (Route.OUTSIDE, []) if is_unread else self._route_by_receiver(call, with_event)

    def _is_renamed_library(self, ref: MethodRef) -> bool:
        method = self.program.resolve(ref.owner, ref.signature)
        if method and method.is_static:
            return self._known.is_library_method(method)
        return ref.owner in self.program.classes and self._known.is_library(ref.owner)

    def _route_event(self, call: Site, declared: Method | None) -> tuple[Route, list[Frame]]:
        ref: MethodRef = call.instruction.operand
        is_detector = self.program.supertypes(ref.owner) & {GESTURE_DETECTOR, SCALE_DETECTOR}
        if is_detector and ref.name == "onTouchEvent" and declared is None:
            return Route.DETECTOR, []
        is_stock = declared is None or self._known.is_widget(declared.ref.owner)
        if call.instruction.variant == "super" and is_stock:
            return Route.SUPERCLASS, []
        if ref.owner == "android.view.VelocityTracker":
            return Route.NOTHING, []
        route, frames = self._route_by_receiver(call, with_event=True)
        if route is Route.OUTSIDE and not self.program.is_a(ref.owner, VIEW):
            # A listener that nobody sets, or one that is examined where it is registered.
            is_listener = call.instruction.variant == "interface"
            return Route.NOTHING if is_listener else route, []
        return route, frames

    def _route_by_receiver(self, call: Site, with_event: bool) -> tuple[Route, list[Frame]]:
        ref: MethodRef = call.instruction.operand
        if call.instruction.variant in ("static", "direct", "super"):
            targets: list[tuple[Method | None, Object | None]]
            targets = [(self.program.resolve(ref.owner, ref.signature), None)]
        else:
            targets = self._virtual_targets(call, with_event)
        methods = [(method, this) for method, this in targets if method is not None]
        if not methods or any(self._is_stock(method, with_event) for method, _ in methods):
            return Route.OUTSIDE, []
        if len(methods) > _MAX_TARGETS or not all(method.has_code for method, _ in methods):
            return Route.UNKNOWN, []
        return Route.APP, [self.tracer.frame(method, this, call) for method, this in methods]

    def _virtual_targets(
        self, call: Site, with_event: bool
    ) -> list[tuple[Method | None, Object | None]]:
        ref: MethodRef = call.instruction.operand
        if ref.owner in self.program.classes:
            methods = self.program.implementations(ref.owner, ref.signature)
            is_open = not self.program.resolve(ref.owner, ref.signature) and self.program.is_class(
                ref.owner
            )
            if not methods or (len(methods) == 1 and not is_open):
                return [(method, None) for method in methods]
        return self.tracer.targets(call, quick=not with_event)

    def _is_stock(self, method: Method, with_event: bool) -> bool:
        owner = method.ref.owner
        if self._known.is_widget(owner) or self._known.helper(owner):
            return not self._folds_settings
        return is_library(owner) and not with_event and not self._folds_settings


def _as_check(method: Method) -> Route | None:
    """Recognises Kotlin's null and `lateinit` checks, which R8 renames."""
    instructions = method.code.instructions
    if method.ref.returns != "void" or not instructions:
        return None
    parameters = method.ref.parameters
    if parameters in ((_OBJECT,), (_OBJECT, _STRING)):
        tests_first = instructions[0].op is Op.IF and len(instructions[0].sources) == 1
        return Route.NOTHING if tests_first else None
    never_returns = all(each.op is not Op.RETURN for each in instructions)
    return Route.FAILS if parameters == (_STRING,) and never_returns else None

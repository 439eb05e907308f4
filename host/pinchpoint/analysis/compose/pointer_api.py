"""Compose's classes for pointer events, known by their shapes so that their names do not matter."""

from functools import cache, cached_property

from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.dex import FieldRef, MethodRef
from pinchpoint.apk.program import Method, Program

_LIST = "java.util.List"


class PointerApi:
    def __init__(self, program: Program) -> None:
        self._program = program
        described = [each.method for each in program.loads_of_text("PointerInputChange(id=")]
        self.changes = {each.ref.owner for each in described}
        """`PointerInputChange`."""
        self.position = _field_printed_after(described, ", position=")
        self.previous_position = _field_printed_after(described, ", previousPosition=")
        self.is_event = cache(self._is_event)
        bases = (each.method.ref.owner for each in program.loads_of_text("Continuation at "))
        self._continuations = {name for base in bases for name in program.supertypes(base)}
        self._continuations &= program.classes.keys()

    def is_suspending(self, ref: MethodRef) -> bool:
        kinds = map(self._program.supertypes, ref.parameters)
        return ref.returns == "java.lang.Object" and any(self._continuations & e for e in kinds)

    def is_press_scope(self, name: str) -> bool:
        """`PressGestureScopeImpl`, which only the tap detectors make: a density and two flags."""
        found = self._program.classes.get(name)
        if found is None or len(found.fields) != 4 or not found.interfaces:
            return False
        others = [each.type for each in found.fields if each.type != "boolean"]
        converts = any(m.ref.descriptor == "(F)F" for m in found.methods.values())
        return len(others) == 2 and converts

    def reads_setting(self, called: MethodRef, name: str) -> bool:
        """Whether a call gives what this method of Android's `ViewConfiguration` does."""
        getters = (each.method.ref for each in self._program.calls_named(name))
        return called.name == name or any(
            each.signature == called.signature
            and each.descriptor == "()J"
            and self._program.is_a(each.owner, called.owner)
            for each in getters
        )

    @cached_property
    def velocities(self) -> set[MethodRef]:
        """The methods of `VelocityTracker` that work out a velocity."""
        fitting = self._program.loads_of_text("At least one point must be provided")
        found = list(dict.fromkeys(each.method for each in fitting))
        for method in found:
            for caller, _ in self._program.callers(method):
                if caller not in found and caller.ref.returns not in ("void", "java.lang.Object"):
                    found.append(caller)
        return {each.ref for each in found}

    def _is_event(self, name: str) -> bool:
        """`PointerEvent`: a plain class around one list, whose readers find changes in it."""
        program = self._program
        if not program.is_class(name) or program.lineage(name)[1:] != ("java.lang.Object",):
            return False
        fields = program.classes[name].fields
        # R8 may give the list's field the type `Object`.
        lists = [each for each in fields if each.type in (_LIST, "java.lang.Object")]
        if (
            not 0 < len(lists) <= 2
            or name in self.changes
            or program.classes[name].synthetic_numbers
        ):
            return False
        readers = [each.method for field in lists for each in program.accesses(field, Op.GET)]
        getters = [each for each in readers if each.ref.returns == _LIST]
        readers += [call.method for each in getters for call in program.callers(each)]
        casts = (i for m in readers for i in m.code.instructions if i.op is Op.CAST)
        return any(each.operand in self.changes for each in casts)


def _field_printed_after(methods: list[Method], label: str) -> FieldRef | None:
    for method in methods:
        is_next = False
        for each in method.code.instructions:
            is_next |= each.op is Op.STRING and each.operand.endswith(label)
            if is_next and each.op is Op.GET and each.operand.type == "long":
                field: FieldRef = each.operand
                return field
    return None

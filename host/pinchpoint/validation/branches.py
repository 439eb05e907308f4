"""The branches of a handler behind which code is still to run, and what their conditions read."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

from pinchpoint.apk.bytecode import Instruction, Op
from pinchpoint.apk.dex import FieldRef, MethodRef
from pinchpoint.validation.code import EVENT, CodeWatch, ProbedMethod, Ran, acts

_CALL_DEPTH = 3
_MAX_OFFSET_PX = 4000
_STATELESS = (EVENT, "java.lang.Math")
_GIVEN_TOUCHES = frozenset({EVENT, "android.view.ScaleGestureDetector"})
# What these answer depends on the gesture alone, and neither on its place nor on the app's state.
_OF_THE_GESTURE = (
    *("getAction", "getPointerCount", "getPointerId", "findPointerIndex", "getHistorySize"),
    *("getButtonState", "getToolType", "getSource", "getMetaState", "isFromSource"),
)


@dataclass(frozen=True)
class OpenBranch:
    method: MethodRef
    probe: int
    """It has run whenever the condition was tested."""
    hides_touch_code: bool
    """What lies behind it looks at the event, and so may tell one gesture from another."""
    numbers: tuple[float, ...]
    """The constants in its condition. Each may be a distance in pixels or dp, or a share."""
    fields: frozenset[FieldRef]
    calls: frozenset[MethodRef]

    @property
    def reads_state(self) -> bool:
        return bool(self.fields) or any(not e.owner.startswith(_STATELESS) for e in self.calls)


def open_branches(code: CodeWatch, ran: Ran) -> list[OpenBranch]:
    """`ran` is all that any gesture has run on the view."""
    found = []
    for method in _touch_code(code, ran):
        untaken = {at for at, probe in method.ways_out if probe not in ran}
        for at in sorted(untaken):
            if method.probe_at.get(at) in ran and (branch := _if_open(method, at, ran)):
                found.append(branch)
    return found


def _touch_code(code: CodeWatch, ran: Ran) -> list[ProbedMethod]:
    """The methods that were given an event, and those that they called."""
    methods = {each.method: each for each in code.methods(ran)}
    level = [e for e in methods.values() if not _GIVEN_TOUCHES.isdisjoint(e.method.ref.parameters)]
    found = dict.fromkeys(level)
    for _ in range(_CALL_DEPTH):
        calls = (i for each in level for i in each.instructions_in(ran) if i.op is Op.INVOKE)
        called = (
            code.program.resolve(each.operand.owner, each.operand.signature) for each in calls
        )
        level = [methods[e] for e in called if e in methods and methods[e] not in found]
        found |= dict.fromkeys(level)
    return list(found)


def _if_open(method: ProbedMethod, branch: int, ran: Ran) -> OpenBranch | None:
    flow = method.flow
    hidden = [
        flow.instructions[at]
        for at in _never_run_after(method, branch, ran)
        if at not in flow.doomed
    ]
    condition = list(_slice(method, branch))
    read = [each for each in condition if each.op in (Op.GET, Op.INVOKE, Op.ARRAY_GET)]
    is_on_coordinates = any(each.op is Op.COMPARE for each in condition)
    if all(map(_is_of_the_gesture, read)) and not is_on_coordinates:
        return None
    if not any(acts(each) or _gives_verdict(method, each) for each in hidden):
        return None
    calls = [each.operand for each in hidden if each.op is Op.INVOKE]
    return OpenBranch(
        method.method.ref,
        method.probe_at[branch],
        any(EVENT in (each.owner, *each.parameters) for each in calls),
        tuple(n for each in condition if isinstance(each.operand, int) for n in _as_offset(each)),
        frozenset(each.operand for each in read if each.op is Op.GET),
        frozenset(each.operand for each in read if each.op is Op.INVOKE),
    )


def _never_run_after(method: ProbedMethod, branch: int, ran: Ran) -> set[int]:
    found, pending = set[int](), list(method.flow.successors[branch])
    while pending:
        if (at := pending.pop()) not in found and method.probe_at.get(at) not in ran:
            found.add(at)
            pending += method.flow.successors[at]
    return found


def _gives_verdict(method: ProbedMethod, each: Instruction) -> bool:
    """A helper that tests a place does nothing itself, but its caller acts on its answer."""
    is_helper = _GIVEN_TOUCHES.isdisjoint(method.method.ref.parameters)
    return is_helper and method.method.ref.returns != "void" and each.op in (Op.IF, Op.RETURN)


def _slice(method: ProbedMethod, start: int) -> Iterator[Instruction]:
    """The instructions of this method whose results the condition is made of."""
    flow, seen, pending = method.flow, {start}, [start]
    while pending:
        for definition in (d for source in flow.inputs(pending.pop()) for d in source):
            if definition >= 0 and definition not in seen:
                seen.add(definition)
                pending.append(definition)
                yield flow.instructions[definition]


def _is_of_the_gesture(each: Instruction) -> bool:
    if each.op is Op.GET:
        return bool(each.operand.name == "SDK_INT")
    if each.op is not Op.INVOKE:
        return False
    called = each.operand
    is_detectors = called.name == "onTouchEvent" and called.owner.startswith("android")
    is_events = called.owner.endswith(("MotionEvent", "MotionEventCompat"))
    return bool(is_detectors or (is_events and called.name.startswith(_OF_THE_GESTURE)))


def _as_offset(each: Instruction) -> Iterator[float]:
    """A constant's type is not recorded, but only one reading of its bits is a likely offset."""
    bits = each.operand
    (single,) = struct.unpack("<f", struct.pack("<I", bits & 0xFFFF_FFFF))
    (double,) = struct.unpack("<d", struct.pack("<q", bits))
    return (n for n in (bits, single, double) if 0.01 <= n <= _MAX_OFFSET_PX and n != 1)

"""What each method of `MotionEvent` gives for an abstract event."""

from pinchpoint.analysis.behaviour.touches import Event
from pinchpoint.analysis.behaviour.values import Tag, Value
from pinchpoint.analysis.terms import Hazard
from pinchpoint.apk.dex import MethodRef

_COORDINATES = ("X", "Y", "RawX", "RawY", "AxisValue", "PointerCoords")
_PER_POINTER = (
    *_COORDINATES,
    *("Pressure", "Size", "Orientation", "ToolType", "PointerId", "PointerProperties"),
    *("TouchMajor", "TouchMinor", "ToolMajor", "ToolMinor"),
)
_AXES_X_AND_Y = (0, 1)
_POINTER_INDEX_SHIFT = 8


def read(ref: MethodRef, arguments: list[Value], event: Event) -> Value | None:
    """None if the call would throw, because this event has no such pointer."""
    receiver, name = arguments[0], ref.name
    if receiver.tags & Tag.EARLIER:
        event = Event()
    index = _pointer_argument(ref, arguments)
    if index and isinstance(index.constant, int) and index.constant >= (event.pointers or 1 << 8):
        return None
    if name.startswith("obtain"):
        return Value(receiver.tags)
    if name.endswith("AxisValue") and arguments[1].constant not in _AXES_X_AND_Y:
        return Value()
    if _property(name) in _COORDINATES:
        is_old = receiver.tags & Tag.EARLIER or name.startswith("getHistorical")
        return Value(Tag.POSITION | (Tag.EARLIER if is_old else _pointer(index, event)))
    if name == "getPointerId":
        return Value(Tag.POINTER_ID | _pointer(index, event))
    if name == "findPointerIndex":
        return Value(arguments[1].tags & Tag.POINTERS | Tag.POINTER_ID)
    if name in ("getEventTime", "getDownTime"):
        return Value(Tag.CLOCK)
    if name == "getPointerCount":
        return Value(Tag.COUNT, constant=event.pointers)
    return _action(name, event)


def hazard(ref: MethodRef, arguments: list[Value]) -> Hazard | None:
    if ref.name.startswith("getHistor"):
        return Hazard.HISTORY
    index = _pointer_argument(ref, arguments)
    if ref.name == "findPointerIndex" or (index and index.constant != 0):
        return Hazard.POINTER_INDEX
    return None


def _property(name: str) -> str:
    return name.removeprefix("get").removeprefix("Historical")


def _pointer_argument(ref: MethodRef, arguments: list[Value]) -> Value | None:
    if _property(ref.name) not in _PER_POINTER:
        return None
    numbers = [
        each for each, type in zip(arguments[1:], ref.parameters, strict=True) if type == "int"
    ]
    # The axis comes before the pointer's index, and the place in the history after it.
    numbers = numbers["AxisValue" in ref.name : len(numbers) - ("Historical" in ref.name)]
    return numbers[0] if numbers else None


def _pointer(index: Value | None, event: Event) -> int:
    if index is None or event.pointers == 1:
        return Tag.FIRST
    if isinstance(index.constant, int):
        return (Tag.FIRST, Tag.SECOND, Tag.THIRD)[max(0, min(index.constant, 2))]
    if index.tags & Tag.POINTER_ID:
        # An id that any finger may come to hold is the active pointer of a one-finger gesture.
        pointers = (Tag.FIRST, Tag.SECOND, Tag.THIRD, Tag.EACH)
        return next((each for each in pointers if index.tags & each), Tag.FIRST)
    return Tag.FIRST if index.tags & (Tag.ACTION | Tag.COUNT) else Tag.EACH


def _action(name: str, event: Event) -> Value:
    index = event.pointer_index
    packed = None
    if event.action is not None and index is not None:
        packed = event.action | index << _POINTER_INDEX_SHIFT
    numbers = {
        "getAction": packed,
        "getActionMasked": event.action,
        "getActionIndex": index,
    }
    return Value(Tag.ACTION, constant=numbers[name]) if name in numbers else Value()

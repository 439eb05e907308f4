"""What touch code must work out before a difference on the screen can prove a gesture.

A view that paints under every finger shows another picture for a pinch than for a swipe, but it
has not told them apart.
"""

from pinchpoint.apk.dex import MethodRef
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation.code import EVENT, CodeWatch, Ran

_CLOCKS = (
    *("getEventTime", "getDownTime", "getHistoricalEventTime"),
    *("uptimeMillis", "elapsedRealtime", "currentTimeMillis", "nanoTime"),
)
# A timer is left out, since what it runs shows as code of the gesture's own.
_CALLS = {
    Kind.LONG_CLICK: _CLOCKS,
    Kind.DOUBLE_TAP: _CLOCKS,
    Kind.DRAG: (*_CLOCKS, "startDrag"),
    Kind.FLING: (*_CLOCKS, "computeCurrentVelocity"),
    Kind.SCALE: ("sqrt", "hypot", "pow", "abs", "length", "getScaleFactor", "getCurrentSpan"),
    Kind.MULTI_TOUCH: ("getPointerCount", "getPointerId", "getActionIndex", "atan2"),
    Kind.SHAPE: ("add", "append", "push", "offer", "put"),
}
_ANGLES = ("atan", "acos", "asin", "setPolyToPoly")
# Their callbacks are hooked, or they only handle presses.
_SEEN_THROUGH = ("android.view.", "android.app.")


def could_tell(kind: Kind, code: CodeWatch, ran: Ran) -> bool:
    """Whether the code that ran has what it takes, or hands the event to a library that may."""
    if kind not in _CALLS or code.is_blind:
        return True
    called = [each.operand for each in code.calls(ran)]
    return any(each.name.startswith(_CALLS[kind]) or _hands_on(each, code) for each in called)


def reads_an_angle(code: CodeWatch, ran: Ran) -> bool:
    called = [each.operand for each in code.calls(ran)]
    return code.is_blind or any(e.name.startswith(_ANGLES) or _hands_on(e, code) for e in called)


def _hands_on(called: MethodRef, code: CodeWatch) -> bool:
    if EVENT not in called.parameters or called.owner.startswith(_SEEN_THROUGH):
        return False
    is_compat = called.owner.endswith(("DetectorCompat", "MotionEventCompat"))
    method = code.program.resolve(called.owner, called.signature)
    return not is_compat and (not method or method.is_native or not code.is_own(method.ref.owner))

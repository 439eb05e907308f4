"""The framework methods through which touches reach an app. The agent hooks the same ones."""

from typing import NamedTuple

from pinchpoint.apk.framework import ACTIVITY, DIALOG, VIEW, VIEW_GROUP
from pinchpoint.apk.program import Method, Program
from pinchpoint.gestures.kinds import Kind

TOUCH_LISTENER = "android.view.View$OnTouchListener"
GESTURE_LISTENER = "android.view.GestureDetector$OnGestureListener"
DOUBLE_TAP_LISTENER = "android.view.GestureDetector$OnDoubleTapListener"
SCALE_LISTENER = "android.view.ScaleGestureDetector$OnScaleGestureListener"
DETECTOR_LISTENERS = (GESTURE_LISTENER, DOUBLE_TAP_LISTENER, SCALE_LISTENER)

_EVENT = "(Landroid/view/MotionEvent;)"
_MOTION = "(Landroid/view/MotionEvent;Landroid/view/MotionEvent;FF)Z"
_SCALE = "(Landroid/view/ScaleGestureDetector;)"


class Callback(NamedTuple):
    owner: str
    name: str
    descriptor: str
    kind: Kind | None = None

    @property
    def signature(self) -> str:
        return self.name + self.descriptor


ON_TOUCH = Callback(TOUCH_LISTENER, "onTouch", "(Landroid/view/View;Landroid/view/MotionEvent;)Z")
ON_DRAG_EVENT = Callback(VIEW, "onDragEvent", "(Landroid/view/DragEvent;)Z", Kind.DRAG)

# In the order that an event visits them.
TOUCH_HANDLERS = (
    *(Callback(owner, "dispatchTouchEvent", _EVENT + "Z") for owner in (VIEW, ACTIVITY, DIALOG)),
    Callback(VIEW_GROUP, "onInterceptTouchEvent", _EVENT + "Z"),
    *(Callback(owner, "onTouchEvent", _EVENT + "Z") for owner in (VIEW, ACTIVITY, DIALOG)),
)

# The kinds are the paper's Table I.
_DETECTED = (
    Callback(GESTURE_LISTENER, "onShowPress", _EVENT + "V", Kind.CLICK),
    Callback(GESTURE_LISTENER, "onSingleTapUp", _EVENT + "Z", Kind.CLICK),
    Callback(GESTURE_LISTENER, "onLongPress", _EVENT + "V", Kind.LONG_CLICK),
    Callback(GESTURE_LISTENER, "onScroll", _MOTION, Kind.SCROLL),
    Callback(GESTURE_LISTENER, "onFling", _MOTION, Kind.FLING),
    Callback(GESTURE_LISTENER, "onDown", _EVENT + "Z"),
    Callback(DOUBLE_TAP_LISTENER, "onSingleTapConfirmed", _EVENT + "Z", Kind.CLICK),
    Callback(DOUBLE_TAP_LISTENER, "onDoubleTap", _EVENT + "Z", Kind.DOUBLE_TAP),
    Callback(DOUBLE_TAP_LISTENER, "onDoubleTapEvent", _EVENT + "Z", Kind.DOUBLE_TAP),
    Callback(SCALE_LISTENER, "onScaleBegin", _SCALE + "Z", Kind.SCALE),
    Callback(SCALE_LISTENER, "onScale", _SCALE + "Z", Kind.SCALE),
    Callback(SCALE_LISTENER, "onScaleEnd", _SCALE + "V", Kind.SCALE),
)
TABLE_ONE = tuple(dict.fromkeys(each.kind for each in _DETECTED if each.kind))

HOOKED = (
    *TOUCH_HANDLERS,
    ON_TOUCH,
    ON_DRAG_EVENT,
    Callback(f"{VIEW}$OnDragListener", "onDrag", "(Landroid/view/View;Landroid/view/DragEvent;)Z"),
    Callback(
        "android.gesture.GestureOverlayView$OnGesturePerformedListener",
        "onGesturePerformed",
        "(Landroid/gesture/GestureOverlayView;Landroid/gesture/Gesture;)V",
    ),
    Callback(
        "android.widget.SeekBar$OnSeekBarChangeListener",
        "onProgressChanged",
        "(Landroid/widget/SeekBar;IZ)V",
    ),
    Callback(
        "android.widget.RatingBar$OnRatingBarChangeListener",
        "onRatingChanged",
        "(Landroid/widget/RatingBar;FZ)V",
    ),
    *_DETECTED,
)


def callbacks_of(owner: str) -> list[Callback]:
    return [each for each in HOOKED if each.owner == owner]


def implementations_of(program: Program, callback: Callback) -> list[Method]:
    """The app's implementations that have code. One may be inherited from a plain class."""
    return [
        method
        for method in program.methods_named(callback.name)
        if method.ref.descriptor == callback.descriptor
        and method.has_code
        and not method.is_static
        and any(program.is_a(each, callback.owner) for each in program.subtypes(method.ref.owner))
    ]

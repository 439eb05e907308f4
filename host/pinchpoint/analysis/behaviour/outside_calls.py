"""What a call into the framework or a library amounts to, judged by its name."""

import re
from functools import cache

from pinchpoint.analysis.behaviour.touches import Does, Touch
from pinchpoint.analysis.behaviour.values import Size, Tag, Value, derived
from pinchpoint.apk.dex import MethodRef

_LOGGERS = re.compile(r"android\.util\.Log$|java\.io\.PrintStream$|timber\.|java\.util\.logging\.")
_COMPUTERS = re.compile(
    r"java\.lang\.(Math|StrictMath|String|Object|Float|Double|Integer|Long|Boolean|Enum|Class)$"
    r"|java\.util\.(Objects|Iterator|ListIterator)$|kotlin\.jvm\.internal\.|kotlin\.Lazy"
    r"|android\.util\.FloatMath$|android\.os\.Trace$|.*\.VelocityTracker(Compat)?$"
)
_CONTAINERS = re.compile(
    r"java\.util\.(?!Timer|concurrent\.\w*Executor)|java\.lang\.StringBu|android\.util\.|"
    r"android\.graphics\.(Point|Rect|Matrix|Path|Paint|Region)|androidx\.collection\."
)
_SETTLERS = re.compile(r".*(Scroller|ScrollerCompat|EdgeEffect|EdgeEffectCompat)$")
_QUERIES = re.compile(
    r"(get|is|has|can|find|contains|to|compute|indexOf|lastIndexOf|peek|map|pointTo)([A-Z]|$)"
    r"|(size|length|width|height|center[XY]|equals|hashCode|iterator|ordinal|\w+Value)$"
)
_PLUMBING = re.compile(r"requestDisallowInterceptTouchEvent|recycle|printStackTrace")
_ADDS = re.compile(r"add\w*|append|push|offer\w*|lineTo|quadTo|cubicTo")
_CANCELS = re.compile(r"removeCallbacks\w*|removeMessages|cancel")
_SCHEDULES = re.compile(r"postDelayed|postAtTime|send(Empty)?Message(Delayed|AtTime)|schedule")
_REDRAWS = re.compile(
    r"(post)?[iI]nvalidate\w*|request(Layout|Render|Focus)|setPressed|refreshDrawableState"
    r"|performHapticFeedback|playSoundEffect|awakenScrollBars|cancelLongPress|clearAnimation"
    r"|(start|stop)NestedScroll|(drawableHotspotChanged|setHotspot)|sendAccessibilityEvent"
    r"|setDuration|setInterpolator|add(Update)?Listener|animate|smoothScroll(To|By)"
)
_PLACES_VIEW = re.compile(r"set(X|Y|Translation[XY]|LayoutParams)|layout|offset\w+And\w+")
_SPANS = re.compile(r"getScaleFactor|get(Current|Previous)Span[XY]?")
_CLOCKS = ("currentTimeMillis", "nanoTime", "uptimeMillis", "elapsedRealtime")
_KEEP_NOTHING = ("abs", "sqrt", "hypot", "pow", "round", "max", "min", "signum")


def effect_of(ref: MethodRef, is_static: bool, arguments: list[Value]) -> Does | None:
    """None for a call that only computes or keeps the books."""
    moves_touched = arguments and arguments[0].tags & Tag.TOUCHED_VIEW
    if ref.name == "updateViewLayout" or (moves_touched and _PLACES_VIEW.fullmatch(ref.name)):
        return Does.MOVE_VIEW
    return _effect_by_name(ref, is_static)


@cache
def _effect_by_name(ref: MethodRef, is_static: bool) -> Does | None:
    name, owner = ref.name, ref.owner
    if _LOGGERS.match(owner):
        return Does.LOG
    if _COMPUTERS.match(owner) or _QUERIES.match(name) or _PLUMBING.fullmatch(name):
        return None
    if name == "<init>" or (_CONTAINERS.match(owner) and not is_static):
        return Does.COLLECT if _ADDS.fullmatch(name) else Does.STORE
    if _CANCELS.fullmatch(name):
        return Does.CANCEL
    if _SCHEDULES.fullmatch(name):
        return Does.SCHEDULE
    if _REDRAWS.fullmatch(name) or (_SETTLERS.match(owner) and name != "fling"):
        return Does.REDRAW
    return None if is_static and ref.returns != "void" else Does.ACT


def result_of(ref: MethodRef, arguments: list[Value], touch: Touch) -> Value:
    name = ref.name
    if name in _CLOCKS:
        return Value(Tag.CLOCK)
    if name in ("getXVelocity", "getYVelocity"):
        if touch.still:
            return Value(Tag.STILL, constant=Size.NOTHING)
        return Value(Tag.VELOCITY)
    if ref.owner == "android.view.ScaleGestureDetector" and _SPANS.fullmatch(name):
        return Value(Tag.SPAN)
    result = derived(arguments)
    if name in ("atan2", "atan") and result.tags & Tag.SPAN:
        return result._replace(tags=result.tags & ~Tag.SPAN | Tag.ANGLE)
    moving = [each.constant for each in arguments if not isinstance(each.constant, int)]
    if name in _KEEP_NOTHING and set(moving) == {Size.NOTHING}:
        return result._replace(constant=Size.NOTHING)
    # A builder returns itself, and a list's element lives in the list's field.
    holds = _CONTAINERS.match(ref.owner) or ref.owner == "kotlin.Lazy"
    return result._replace(home=arguments[0].home) if holds and arguments else result

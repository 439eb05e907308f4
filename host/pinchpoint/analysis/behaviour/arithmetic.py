"""What arithmetic on touch values means: a difference may be a motion, a span or a duration."""

from pinchpoint.analysis.behaviour.touches import Touch
from pinchpoint.analysis.behaviour.values import Constant, Size, Tag, Value, derived
from pinchpoint.analysis.tracing.numbers import fold


def unary(variant: str, value: Value) -> Value:
    keeps = value.constant in (0, Size.NOTHING) or (
        variant == "convert" and isinstance(value.constant, Size)
    )
    if keeps:
        return derived([value], value.constant)
    return derived([value], Size.NEGATIVE if variant == "neg" and not value.tags else None)


def binary(variant: str, left: Value, right: Value, touch: Touch) -> Value:
    if isinstance(left.constant, int) and isinstance(right.constant, int):
        return derived([left, right], fold(variant, left.constant, right.constant))
    result = derived([left, right], _still_nothing(variant, left.constant, right.constant))
    if variant.startswith("sub"):
        return _difference(left, right, result, touch)
    if variant.startswith("div") and left.tags & Tag.MOTION and right.tags & Tag.DURATION:
        return result._replace(tags=result.tags | Tag.VELOCITY)
    if variant.startswith("div") and left.tags & Tag.EACH and right.tags & Tag.COUNT:
        # The fingers' average moves as one finger does.
        return result._replace(tags=result.tags & ~Tag.POINTERS | Tag.FIRST)
    return result


def _still_nothing(variant: str, left: Constant | None, right: Constant | None) -> Size | None:
    if variant.startswith("mul"):
        is_nothing = Size.NOTHING in (left, right)
    else:
        is_nothing = left is Size.NOTHING and (variant.startswith("div") or right is Size.NOTHING)
    return Size.NOTHING if is_nothing else None


def _difference(left: Value, right: Value, result: Value, touch: Touch) -> Value:
    both, either = left.tags & right.tags, result.tags
    at_different_times = bool((left.tags ^ right.tags) & Tag.EARLIER)
    if both & Tag.CLOCK:
        tags = either & ~(Tag.CLOCK | Tag.EARLIER | Tag.LAST_TOUCH)
        if either & Tag.LAST_TOUCH:
            size = Size.NOTHING if touch.soon_after_a_tap else Size.PLENTY
            return Value(tags | Tag.INTERVAL, result.conditions, size)
        length = Size.PLENTY if touch.held else Size.NOTHING
        return Value(tags | Tag.DURATION, result.conditions, None if touch.held is None else length)
    if not both & Tag.POSITION:
        return result
    if at_different_times or not either & Tag.POINTERS:
        tags = either & ~Tag.EARLIER | Tag.MOTION
        if touch.still:
            return Value(tags & ~Tag.POSITION | Tag.STILL, result.conditions, Size.NOTHING)
        return result._replace(tags=tags)
    first, second = left.tags & Tag.POINTERS, right.tags & Tag.POINTERS
    # An array or a point object holds both pointers, so they cannot be told apart there.
    is_mixed = bool(both & Tag.EACH or first.bit_count() > 1) and not either & Tag.MOTION
    if first and second and (is_mixed or not first & second):
        return result._replace(tags=either | Tag.SPAN)
    return result

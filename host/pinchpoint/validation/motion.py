"""Signs that need no control: views that move with the finger, or move on after it."""

from pinchpoint.explore import State, Widget, find
from pinchpoint.gestures import Point, Rect, Timeline
from pinchpoint.gestures.kinds import Kind

SWIPES = frozenset({Kind.SCROLL, Kind.FLING})


def travel(timeline: Timeline) -> Point:
    """From where the first finger lands to where the last one lifts."""
    start, end = timeline.frames[0].pointers[0], timeline.frames[-1].pointers[0]
    return Point(end.x_px - start.x_px, end.y_px - start.y_px)


def scrolls_along(widget: Widget, way: Point) -> bool:
    view = widget.view
    return view.scrolls_horizontally if abs(way.x) > abs(way.y) else view.scrolls_vertically


def can_scroll(widget: Widget) -> bool:
    return widget.view.scrolls_horizontally or widget.view.scrolls_vertically


def is_scroller(widget: Widget) -> bool:
    """Whether or not it has anything to scroll now."""
    view = widget.view
    scrolls = can_scroll(widget) and not view.class_name.endswith("SeekBar")
    is_named_so = any(each.endswith("ScrollView") for each in (view.class_name, *widget.lineage))
    return widget.is_list or is_named_so or scrolls


def contents(widget: Widget, state: State) -> list[tuple[str, Rect]]:
    return [(each.view.text, each.view.bounds) for each in inside(widget, state)]


def inside(widget: Widget, state: State) -> list[Widget]:
    return [each for each in state.widgets if any(a is widget for a in each.ancestors())]


def is_carried(widget: Widget, before: State, lifted: State | None, timeline: Timeline) -> bool:
    """Whether the view, or one in it that was under the finger, has gone along with that."""
    way, landing = travel(timeline), timeline.frames[0].pointers[0].point
    under = [widget, *(w for w in inside(widget, before) if w.view.bounds.contains(landing))]
    if lifted is None or any(scrolls_along(w, way) for w in (*under, *widget.ancestors())):
        return False
    pairs = ((each, find(each.ref, lifted.widgets)) for each in (widget, *inside(widget, before)))
    return any(
        _has_followed(old.view.bounds, new.view.bounds, way)
        for old, new in pairs
        if new is not None and new.ref == old.ref and (old.view.text == new.view.text)
    )


def _has_followed(old: Rect, new: Rect, way: Point) -> bool:
    """By a quarter of the way at least, since it may meet a stop. One edge may be cut off."""
    if abs(way.x) > abs(way.y):
        length, shifts = way.x, (new.left_px - old.left_px, new.right_px - old.right_px)
    else:
        length, shifts = way.y, (new.top_px - old.top_px, new.bottom_px - old.bottom_px)
    return bool(length) and any(0.25 <= each / length <= 1.1 for each in shifts)

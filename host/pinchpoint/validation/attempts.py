"""The forms in which a kind of gesture is first tried on a view, the likeliest first."""

from typing import NamedTuple

from pinchpoint.explore import State, Widget
from pinchpoint.gestures import Gesture, Library, Point, Rect, Timeline, TouchProfile
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation.motion import SWIPES, inside, scrolls_along, travel
from pinchpoint.validation.places import shortened

_ON_ROWS = frozenset({Kind.CLICK, Kind.LONG_CLICK, Kind.DOUBLE_TAP, Kind.DRAG})
# Less than the 56 dp past which a sheet closes however slowly it is pulled.
_SHORT_SLOPS = 5


class Attempt(NamedTuple):
    gesture: Gesture
    timeline: Timeline


def attempts_for(
    kind: Kind,
    widget: Widget,
    state: State,
    library: Library,
    touch: TouchProfile,
    seed: int,
    *,
    is_stock: bool,
) -> list[Attempt]:
    """`is_stock`: a library or Android tells the view's gestures apart."""
    is_stock_node = is_stock and widget.view.virtual
    # Compose's sliders and sheets need no hold.
    gestures = library.ordinary(Kind.SCROLL if is_stock_node and kind is Kind.DRAG else kind)
    room = _room_of(_target(widget, state, kind), state)
    found = [
        Attempt(each, library.timeline_for(each, room, touch, seed, None)) for each in gestures
    ]
    if kind is Kind.FLING:
        # A long swipe takes a short list to its end, however slow it is.
        length = _SHORT_SLOPS * touch.touch_slop_px
        short = [Attempt(gesture, shortened(timeline, length)) for gesture, timeline in found]
        found = short + found if is_stock else found + short
    if is_stock and kind in SWIPES:
        possible = [each for each in found if scrolls_along(widget, travel(each.timeline))]
        if possible or (is_stock_node and widget.is_list):
            # A list is mostly at its start.
            return sorted(possible, key=lambda each: sum(travel(each.timeline)) > 0) or found[:1]
    return found


def towards_middle(attempts: list[Attempt], place: Point, bounds: Rect) -> Attempt:
    """The one that has the most room if it begins at this place."""

    def distance_left(attempt: Attempt) -> float:
        end = place.moved(*travel(attempt.timeline))
        return abs(end.x - bounds.centre.x) + abs(end.y - bounds.centre.y)

    return min(attempts, key=distance_left)


def _target(widget: Widget, state: State, kind: Kind) -> Widget:
    """A list is pressed on its first row, since its middle may be empty."""
    if not widget.is_list or kind not in _ON_ROWS:
        return widget
    rows = [each for each in state.widgets if each.parent is widget]
    return next((each for each in rows if each.view.clickable), rows[0] if rows else widget)


def _room_of(widget: Widget, state: State) -> Rect:
    """A sheet of Compose gives the place that it would have if it had not been moved."""
    own = widget.view.bounds
    parts = [each.view.bounds for each in inside(widget, state)] if widget.view.virtual else []
    if not parts or any(own.contains(each.centre) for each in parts):
        return own
    return Rect(
        min(each.left_px for each in parts),
        min(each.top_px for each in parts),
        max(each.right_px for each in parts),
        max(each.bottom_px for each in parts),
    )

"""Timelines that are parts of a longer touch, in which some fingers stay down."""

from itertools import count, islice

from msgspec.structs import replace

from pinchpoint.gestures.editing import MAX_FINGERS
from pinchpoint.gestures.geometry import Point, Rect
from pinchpoint.gestures.timeline import Action, Frame, Pointer, Stroke, Timeline, play

Held = tuple[Pointer, ...]
"""The fingers that are down, in rising order of id."""


def beside(timeline: Timeline, held: Held) -> Timeline:
    """The gesture, made by other fingers than those that are held."""
    taken = {each.id for each in held}
    free = list(islice((each for each in count() if each not in taken), MAX_FINGERS))
    return _among(timeline, held, free)


def landing(point: Point, held: Held) -> Timeline:
    finger = Pointer(0, round(point.x, 1), round(point.y, 1))
    return beside(Timeline((Frame(0, "down", 0, (finger,)),)), held)


def moving(finger: int, stroke: Stroke, held: Held, screen: Rect) -> Timeline:
    """The stroke starts where that finger is."""
    _, *moves, lift = play([stroke], screen).frames
    others = tuple(each for each in held if each.id != finger)
    return _among(Timeline((*moves, replace(lift, action="move"))), others, [finger])


def ending(finger: int, action: Action, held: Held) -> Timeline:
    return Timeline((Frame(0, action, finger, held),), held=True)


def left_down(timeline: Timeline) -> Held:
    last = timeline.frames[-1]
    if last.action == "cancel" or timeline.key in ("rotate", "leave"):
        return ()
    return tuple(
        each for each in last.pointers if (last.action, last.pointer_id) != ("up", each.id)
    )


def _among(timeline: Timeline, others: Held, ids: list[int]) -> Timeline:
    def joined(frame: Frame) -> Frame:
        own = (replace(each, id=ids[each.id]) for each in frame.pointers)
        pointers = tuple(sorted((*others, *own), key=lambda each: each.id))
        return replace(frame, pointer_id=ids[frame.pointer_id], pointers=pointers)

    return replace(timeline, frames=tuple(map(joined, timeline.frames)), held=True)

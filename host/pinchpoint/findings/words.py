"""A replay's steps as instructions for a person."""

import math
from itertools import groupby

from pinchpoint.explore import BlindTouch, Performed, Press, Touch
from pinchpoint.findings.replay import Replay
from pinchpoint.gestures import Point, Timeline
from pinchpoint.gestures.editing import finger_count, numbered, touches_of

_MAX_NARRATED_FINGERS = 6
_SLIP_PX = 4
_KEYS = {
    "back": "press Back",
    "menu": "press Menu",
    "rotate": "turn the device the other way",
    "leave": "go to the home screen and come back",
}


def steps_in_words(replay: Replay) -> list[str]:
    hurried = [replay.hurried_start, *(step.hurried for step in replay.steps)]
    sentences = (
        f"In {step.activity.rpartition('.')[2]}{', while it is still loading' * early}, "
        + _instruction(step)
        for step, early in zip(replay.steps, hurried, strict=False)
    )
    return [" ".join(sentence.split()) for sentence in sentences]


def _instruction(step: Performed) -> str:
    action, timeline = step.action, step.timeline
    if isinstance(action, Press):
        return _KEYS[action.key]
    if not isinstance(action, Touch | BlindTouch) or timeline is None:
        return str(action)
    if isinstance(action, BlindTouch):
        x, y = timeline.frames[0].pointers[0].point
        return f"touch the screen at {x:.0f}, {y:.0f}: {_narration(timeline)}"
    views = [str(action.view), str(action.other)]
    words = action.gesture.in_words(*views)
    if step.shrunk and finger_count(timeline) <= _MAX_NARRATED_FINGERS:
        return f"{words}. This much is enough: {_narration(timeline)}"
    return words


def _narration(timeline: Timeline) -> str:
    names = {finger: touch.index(finger) + 1 for touch in touches_of(timeline) for finger in touch}
    events: list[str] = []
    places: dict[int, Point] = {}
    for is_move, run in groupby(
        ((frame, dict(fingers)) for frame, fingers in numbered(timeline.frames)),
        lambda each: each[0].action == "move",
    ):
        frames = list(run)
        for frame, fingers in frames[-1:] if is_move else frames:
            now = {fingers[each.id]: each.point for each in frame.pointers}
            if is_move:
                ways = ((names[each], _way(places[each], now[each])) for each in now)
                moves = ", ".join(f"{name} moves {way}" for name, way in ways if way)
                events.append(moves or "a slight move")
            elif frame.action == "cancel":
                events.append("the system cancels")
            else:
                verb = "lands" if frame.action == "down" else "lifts"
                events.append(f"{names[fingers[frame.pointer_id]]} {verb}")
            places |= now
    return "finger " + "; ".join(events)


def _way(start: Point, end: Point) -> str:
    if math.dist(start, end) <= _SLIP_PX:
        return ""
    dx, dy = end.x - start.x, end.y - start.y
    return ("left", "right")[dx > 0] if abs(dx) >= abs(dy) else ("up", "down")[dy > 0]

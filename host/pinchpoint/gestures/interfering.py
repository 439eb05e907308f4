"""Timelines that are more than fingers: with a key in their middle, or made with a tool."""

from msgspec.structs import replace

from pinchpoint.gestures.timeline import Frame, KeyInTouch, Timeline, Tool

_NOTCHES, _NOTCH_MS = 6, 60


def with_key(timeline: Timeline, key: KeyInTouch) -> Timeline:
    """Half way through the movement, by when a drag has taken hold."""
    moves = [each for each in timeline.frames if each.action == "move" and not each.batched]
    moved = [each for each in moves if each.pointers != timeline.frames[0].pointers]
    frames = moved or moves or timeline.frames[-1:]
    return replace(timeline, key=key, key_ms=frames[len(frames) // 2].time_ms)


def held_by(timeline: Timeline, tool: Tool) -> Timeline:
    """The timeline must have one finger. A wheel turns where that lands."""
    if tool not in ("wheel_down", "wheel_up"):
        return replace(timeline, tool=tool)
    landing = timeline.frames[0]
    notches = (Frame(n * _NOTCH_MS, "move", 0, landing.pointers) for n in range(1, _NOTCHES + 1))
    leaving = Frame((_NOTCHES + 1) * _NOTCH_MS, "up", 0, landing.pointers)
    return Timeline((landing, *notches, leaving), tool=tool)

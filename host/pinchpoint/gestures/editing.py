"""Timelines made from timelines. Each result is still a stream that a touchscreen could deliver."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import count, groupby

from msgspec.structs import replace

from pinchpoint.gestures.geometry import Point, Rect
from pinchpoint.gestures.timeline import Frame, Pointer, Timeline

MAX_FINGERS = 16
MAX_DURATION_MS = 60_000
_MAX_PLACE_PX = 1_000_000


def check_possible(timeline: Timeline) -> None:
    """Raises `ValueError` if Android's input system would refuse the stream."""
    down = set(_down_at_first(timeline.frames) if timeline.held else ())
    previous: Frame | None = None
    for number, frame in enumerate(timeline.frames, 1):
        landing = {frame.pointer_id} if frame.action == "down" else set()
        ids = [pointer.id for pointer in frame.pointers]
        if not (previous.time_ms if previous else 0) <= frame.time_ms <= MAX_DURATION_MS:
            raise ValueError(f"frame {number} has an impossible time")
        if landing & down or ids != sorted(down | landing) or frame.pointer_id not in ids:
            raise ValueError(f"frame {number} does not list the fingers that are down")
        if ids[0] < 0 or ids[-1] >= MAX_FINGERS:
            raise ValueError(f"frame {number} has an impossible finger")
        if any(abs(px) > _MAX_PLACE_PX for each in frame.pointers for px in each.point):
            raise ValueError(f"frame {number} has a finger far off any screen")
        if (frame.batched or (previous and previous.batched)) and frame.action != "move":
            raise ValueError(f"frame {number} is batched but is no move")
        lifted = {"up": {frame.pointer_id}, "cancel": down}.get(frame.action, set())
        down, previous = set(ids) - lifted, frame
    if (down and not timeline.held) or previous is None:
        raise ValueError("the gesture does not end with every finger lifted")
    if not all(0 <= each <= MAX_DURATION_MS for each in timeline.glimpses_ms):
        raise ValueError("a glimpse has an impossible time")
    if not (0 <= timeline.key_ms <= previous.time_ms and 0 <= timeline.pause_ms <= MAX_DURATION_MS):
        raise ValueError("a key or a pause has an impossible time")
    if timeline.tool and any(len(frame.pointers) > 1 for frame in timeline.frames):
        raise ValueError("a mouse or a stylus has only one pointer")


def in_turn(timelines: Iterable[Timeline], gap_ms: int) -> Timeline:
    frames: list[Frame] = []
    for timeline in timelines:
        start_ms = frames[-1].time_ms + gap_ms if frames else 0
        frames += (replace(each, time_ms=each.time_ms + start_ms) for each in timeline.frames)
    return Timeline(tuple(frames))


def cancelled(timeline: Timeline) -> Timeline:
    """Taken over by the system half way through its movement, as by an incoming call."""
    frames = timeline.frames
    moved = [i for i in range(1, len(frames)) if frames[i].pointers != frames[i - 1].pointers]
    last = [i for i in moved if frames[i].action == "move"] or [0]
    kept = frames[: last[len(last) // 2] + 1]
    cancel = replace(kept[-1], action="cancel", time_ms=kept[-1].time_ms + 1)
    return Timeline((*kept, cancel))


def lifted(timeline: Timeline) -> Timeline:
    """A cancelled gesture whose fingers lift instead, where and when they were cancelled."""
    *frames, cancel = timeline.frames
    for left in range(len(cancel.pointers), 0, -1):
        down = cancel.pointers[:left]
        frames.append(Frame(cancel.time_ms, "up", down[-1].id, down))
    return replace(timeline, frames=tuple(frames))


def batched(timeline: Timeline, size: int) -> Timeline:
    """Several moves to an event, as from a screen that samples faster than the app draws."""
    frames: list[Frame] = []
    for is_move, run in _runs(timeline.frames):
        held = (is_move and (i + 1) % size != 0 and i + 1 < len(run) for i in range(len(run)))
        frames += (replace(each, batched=hold) for each, hold in zip(run, held, strict=True))
    return Timeline(tuple(frames))


def finger_count(timeline: Timeline) -> int:
    """Every landing counts as a finger of its own, and so does each finger that is held."""
    landings = sum(frame.action == "down" for frame in timeline.frames)
    return landings + len(_down_at_first(timeline.frames))


def touches_of(timeline: Timeline) -> list[list[int]]:
    """The fingers, by their order of landing, in groups between which the screen is untouched."""
    held = list(range(len(_down_at_first(timeline.frames))))
    touches = [held] if held else []
    for frame, fingers in numbered(timeline.frames):
        if frame.action == "down":
            touches += [[]] if len(frame.pointers) == 1 else []
            touches[-1].append(fingers[frame.pointer_id])
    return touches


def paths_of(timeline: Timeline) -> list[list[Point]]:
    """Where each finger went, in the order of landing."""
    paths: list[list[Point]] = [[] for _ in range(finger_count(timeline))]
    for frame, fingers in numbered(timeline.frames):
        for pointer in frame.pointers:
            paths[fingers[pointer.id]].append(pointer.point)
    return paths


def numbered(frames: Iterable[Frame]) -> Iterator[tuple[Frame, dict[int, int]]]:
    """Each frame, with the place in the order of landing that each pointer id has just then."""
    fingers: dict[int, int] = {}
    landings = count()
    for frame in frames:
        if not fingers:
            fingers.update(zip(_down_at_first([frame]), landings, strict=False))
        if frame.action == "down":
            fingers[frame.pointer_id] = next(landings)
        yield frame, fingers


def with_fingers(timeline: Timeline, kept: Collection[int]) -> Timeline:
    """Only these fingers, by their order of landing."""
    return _rebuilt(timeline, timeline.frames, set(kept))


def thinned(timeline: Timeline, every: int) -> Timeline:
    """One move in `every`. Each finger still reaches the place where it lifts."""
    kept = (
        frame
        for is_move, run in _runs(timeline.frames)
        for i, frame in enumerate(run)
        if not is_move or (len(run) - 1 - i) % every == 0
    )
    return _rebuilt(timeline, kept, range(finger_count(timeline)))


def without_movement(timeline: Timeline, number: int) -> Timeline:
    """Without this one of its runs of moves. A number past the last changes nothing."""
    numbers = count()
    runs = _runs(timeline.frames)
    kept = (f for is_move, run in runs if not is_move or next(numbers) != number for f in run)
    return _rebuilt(timeline, kept, range(finger_count(timeline)))


def refit(timeline: Timeline, moves: Sequence[tuple[Rect, Rect]], screen: Rect) -> Timeline:
    """The same gesture, with the same timing, on views that have moved or changed their size.

    `moves` has each view's old and new bounds. A point between two views follows the nearer more.
    """

    def follow(point: Point, old: Rect, new: Rect) -> Point:
        across = (point.x - old.left_px) / max(old.width, 1)
        return new.at(across, (point.y - old.top_px) / max(old.height, 1))

    def place(pointer: Pointer) -> Pointer:
        first, last = (follow(pointer.point, *move) for move in (moves[0], moves[-1]))
        near, far = (move[0].distance(pointer.point) for move in (moves[0], moves[-1]))
        point = screen.nearest(first.towards(last, near / (near + far) if near else 0))
        return Pointer(pointer.id, round(point.x, 1), round(point.y, 1))

    return _placed(timeline, place)


def confined(timeline: Timeline, room: Rect) -> Timeline:
    """A finger that would leave the room stops at its edge."""

    def place(pointer: Pointer) -> Pointer:
        return Pointer(pointer.id, *map(float, room.nearest(pointer.point)))

    return _placed(timeline, place)


def _placed(timeline: Timeline, place: Callable[[Pointer], Pointer]) -> Timeline:
    frames = (replace(each, pointers=tuple(map(place, each.pointers))) for each in timeline.frames)
    return replace(timeline, frames=tuple(frames))


def _runs(frames: Iterable[Frame]) -> Iterator[tuple[bool, list[Frame]]]:
    return ((key, list(run)) for key, run in groupby(frames, lambda f: f.action == "move"))


def _down_at_first(frames: Sequence[Frame]) -> list[int]:
    """The ids of the fingers that an earlier timeline has left down."""
    return [
        each.id
        for first in frames[:1]
        for each in first.pointers
        if (first.action, first.pointer_id) != ("down", each.id)
    ]


def _rebuilt(whole: Timeline, frames: Iterable[Frame], kept: Collection[int]) -> Timeline:
    """Gives out ids as Android would have, and lets fingers move only in the moves that remain."""
    if whole.held:
        return whole  # It must still fit the timelines before and after it.
    rebuilt: list[Frame] = []
    down: dict[int, Pointer] = {}
    for frame, fingers in numbered(frames):
        changed = fingers[frame.pointer_id]
        if frame.action in ("down", "up") and changed not in kept:
            continue
        for pointer in frame.pointers:
            finger = fingers[pointer.id]
            if frame.action == "down" and finger == changed:
                taken = {each.id for each in down.values()}
                down[finger] = replace(pointer, id=next(i for i in count() if i not in taken))
            elif frame.action == "move" and finger in down:
                down[finger] = replace(pointer, id=down[finger].id)
        if not down:
            continue
        if rebuilt and frame.action != "move":
            rebuilt[-1] = replace(rebuilt[-1], batched=False)
        pointers = tuple(sorted(down.values(), key=lambda pointer: pointer.id))
        actor = down[changed] if frame.action in ("down", "up") else pointers[0]
        rebuilt.append(replace(frame, pointer_id=actor.id, pointers=pointers))
        if frame.action == "up":
            del down[changed]
        elif frame.action == "cancel":
            down.clear()
    start_ms = rebuilt[0].time_ms if rebuilt else 0
    return Timeline(tuple(replace(each, time_ms=each.time_ms - start_ms) for each in rebuilt))

"""Content jumps when a finger lands or lifts, with no movement to explain it."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from pinchpoint.explore import Touch
from pinchpoint.gestures import Point, Rect, Timeline, Trait
from pinchpoint.gestures.editing import paths_of, with_fingers
from pinchpoint.oracles.controlled import Act, Controlled, Play, instead, subject_of, touched_in
from pinchpoint.oracles.oracle import Fault, Trail
from pinchpoint.oracles.pixels import SHRINK, Change, Picture, pictures_of

# By the number of the glimpse before it, each event of `gestures.watched.hand_over`.
_EVENTS = {0: "a finger lands", 3: "a second finger lands", 5: "the first of two fingers lifts"}
_GLIMPSES = 9
# A thumb or a cursor is meant to come to the finger, and is smaller than this share of its view.
_MORE_THAN_A_THUMB = 0.05


class _Jump(NamedTuple):
    glimpse: int
    shift: Point


class Jump(Controlled):
    """The controls leave out the finger, and put it down alone."""

    name = "jump"
    contrast = "Without that finger it stays put."

    def suspect(self, act: Act, trail: Trail) -> Fault | None:
        action, glimpses = act.step.action, act.outcomes[0].glimpses
        if not (glimpses and act.span == 1 and isinstance(action, Touch)):
            return None
        if not action.gesture.has(Trait.HANDS_OVER_AT_REST) or not (jump := _jump_in(act)):
            return None
        if (widget := touched_in(act)) is None:
            return None
        far, when = math.hypot(*jump.shift), _EVENTS[jump.glimpse]
        message = (
            f"The content under {widget.ref} jumps by about {far:.0f} px when {when}, at rest."
        )
        pictures = glimpses[jump.glimpse], glimpses[jump.glimpse + 1]
        return Fault(self, self.signature(act, subject_of(widget)), message, pictures=pictures)

    def cause_of(self, fault: Fault) -> object:
        """A view and those around it get the same fingers."""
        return fault.signature.frames[0], fault.message.rpartition(" when ")[2]

    async def stands(self, act: Act, trail: Trail, play: Play) -> bool:
        timeline, jump = act.step.timeline, _jump_in(act)
        if timeline is None or jump is None:
            return False

        async def changes(control: Timeline, at: int) -> Change | None:
            step = replace(act.step, timeline=replace(control, glimpses_ms=timeline.glimpses_ms))
            other = await instead(act, trail, play, step)
            pictures = pictures_of(other.outcomes[0].glimpses[at : at + 2]) if other else []
            return Change(*pictures) if len(pictures) == 2 else None

        async def stays_put(control: Timeline, at: int) -> bool:
            change = await changes(control, at)
            return change is not None and change.shift([jump.shift]) is None

        if jump.glimpse == 0:
            delay_ms = timeline.glimpses_ms[1]
            frames = (replace(each, time_ms=each.time_ms + delay_ms) for each in timeline.frames)
            return await stays_put(Timeline(tuple(frames)), 0)
        if not await stays_put(with_fingers(timeline, [0]), jump.glimpse):
            return False
        # A slider, a cursor or a row of keys follows whichever finger is down.
        alone = await changes(with_fingers(timeline, [1]), 0)
        jumped = Change(*pictures_of(act.outcomes[0].glimpses[jump.glimpse : jump.glimpse + 2]))
        return alone is not None and jumped.share_in(alone) < 0.25


def _jump_in(act: Act) -> _Jump | None:
    glimpses, timeline, bounds = act.outcomes[0].glimpses, act.step.timeline, act.step.bounds
    if len(glimpses) != _GLIMPSES or timeline is None or bounds is None:
        return None
    first, second = paths_of(timeline)[:2]
    dx, dy = second[0].x - first[-1].x, second[0].y - first[-1].y
    likely = [Point(x * by, y * by) for x, y in ((dx, dy), (dx, 0), (0, dy)) for by in (1, 0.5)]
    for at in _EVENTS:
        if glimpses[at] == glimpses[at + 1]:
            continue
        if not (pictures := pictures_of([glimpses[0], *glimpses[at : at + 3]])):
            continue
        start, before, after, later = pictures
        change = Change(before, after)
        # What slides away is animated, and what goes back to its place has been let go.
        if (
            not change
            or _moves_on(change, after, later)
            or (at and not _moves_on(change, start, after))
        ):
            continue
        if (at or _is_content(change, bounds)) and (shift := change.shift(likely)):
            return _Jump(at, shift)
    return None


def _moves_on(change: Change, one: Picture, other: Picture) -> bool:
    return Change(one, other).pixels > change.pixels / 10


def _is_content(change: Change, view: Rect) -> bool:
    """The view has moved as a whole, or much of what it shows has."""
    moved = change.bounds
    if moved.width < view.width / 2 or moved.height < view.height / 2:
        return False
    return change.pixels * SHRINK**2 > _MORE_THAN_A_THUMB * view.area

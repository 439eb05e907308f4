"""Makes a replay simpler while its failure recurs: fewer steps, fingers and frames; plain taps."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from pinchpoint.explore import Performed, Touch, Type
from pinchpoint.explore.actions import Interrupted, Wielded
from pinchpoint.findings.aiming import as_tap, view_at, views_of
from pinchpoint.findings.plain import plain_touches
from pinchpoint.findings.replay import Replay
from pinchpoint.gestures import Timeline
from pinchpoint.gestures.editing import (
    finger_count,
    thinned,
    touches_of,
    with_fingers,
    without_movement,
)
from pinchpoint.oracles.controlled import TAP

T = TypeVar("T")

Trial = Callable[[Replay], Awaitable[int | None]]
"""Plays a replay. Gives the number of steps after which the failure recurred, if it did."""
Aim = Callable[[Replay, int], Awaitable[Performed | None]]
"""Gives one of a replay's steps anew, if its finger lands on another view than it names."""

# A way there and back is short, and can start at any step.
_SLIDING_UP_TO = 3
# Earlier steps are navigation, which is best left as a person would do it: whole, or as a tap.
_GESTURES_SHRUNK = 2


class Shrinker:
    """`best` has always been seen to recur, so shrinking can be given up at any point."""

    def __init__(self, replay: Replay, trial: Trial, aim: Aim | None = None) -> None:
        self.best = replay
        self._trial = trial
        self._aim = aim
        self._refuted: set[Replay] = set()

    async def shrink(self) -> None:
        await self.drop_steps()
        await self._drop_hurry()
        for from_end, index in enumerate(reversed(range(len(self.best.steps)))):
            await self._try_plain_finger(index)
            step = self.best.steps[index]
            if isinstance(step.action, Touch) and step.action.gesture == TAP:
                continue
            if not await self._try_taps(index) and from_end < _GESTURES_SHRUNK:
                await self._shrink_gesture(index)
            if self.best.steps[index].shrunk or self.best.steps[index].action != step.action:
                await self._name_the_view(index)

    async def shrink_way(self) -> None:
        """For a glitch. Its last step is no tap, and is left whole if it takes pictures."""
        await self.drop_steps()
        await self._drop_hurry()
        for index, step in enumerate(self.best.steps[:-1]):
            if isinstance(step.action, Touch) and step.action.gesture != TAP:
                await self._try_taps(index)
        last = self.best.steps[-1]
        is_hard = isinstance(last.action, Touch) and last.action.gesture.is_hard
        if is_hard and last.timeline and not last.timeline.glimpses_ms:
            await self._shrink_gesture(len(self.best.steps) - 1)

    async def drop_steps(self) -> None:
        async def with_steps(steps: list[Performed]) -> list[Performed] | None:
            recurs = await self._try(replace(self.best, steps=(*steps, self.best.steps[-1])))
            return list(self.best.steps[:-1]) if recurs else None

        await _minimise(self.best.steps[:-1], with_steps)

    async def _drop_hurry(self) -> None:
        steps = tuple(replace(step, hurried=False, pause_ms=0) for step in self.best.steps)
        await self._try(replace(self.best, steps=steps, hurried_start=False))

    async def _try_plain_finger(self, index: int) -> None:
        """The key or the tool may have had no part in it."""
        step = self.best.steps[index]
        if isinstance(step.action, Interrupted | Wielded) and step.timeline:
            plain = replace(step, action=step.action.touch, timeline=Timeline(step.timeline.frames))
            await self._try_step(index, plain)

    async def _try_taps(self, index: int) -> bool:
        """A button takes nearly any gesture for a tap."""
        step = self.best.steps[index]
        for view, bounds in views_of(step):
            if await self._try_step(index, as_tap(step, view, bounds)):
                return True
        return False

    async def _name_the_view(self, index: int) -> None:
        """The finger that is left may be on a child of the view that the gesture was meant for."""
        if self._aim is None or (step := await self._aim(self.best, index)) is None:
            return
        assert step.timeline is not None
        (touch,) = plain_touches(step.timeline)
        in_the_middle = as_tap(step, *view_at(step, touch.start))
        if touch.gesture != TAP or not await self._try_step(index, in_the_middle):
            await self._try_step(index, step)

    async def _shrink_gesture(self, index: int) -> None:
        steps = self.best.steps
        if isinstance(steps[index].action, Type | Interrupted | Wielded):
            return
        if (whole := steps[index].timeline) is None:
            return
        current = whole

        async def attempt(timeline: Timeline) -> bool:
            nonlocal current
            step = replace(
                steps[index], timeline=timeline, shrunk=_shape(timeline) != _shape(whole)
            )
            if not timeline.frames or not await self._try_step(index, step):
                return False
            current = timeline
            return True

        async def keep(base: Timeline, groups: list[list[int]]) -> list[list[int]] | None:
            fingers = {finger for group in groups for finger in group}
            return groups if await attempt(with_fingers(base, fingers)) else None

        await _minimise(touches_of(whole), partial(keep, whole))
        await _minimise([[each] for each in range(finger_count(current))], partial(keep, current))
        for number in reversed(range(2 * finger_count(current))):
            await attempt(without_movement(current, number))
        for every in (len(whole.frames), 8, 4, 2):
            if await attempt(thinned(current, every)):
                break

    async def _try_step(self, index: int, step: Performed) -> bool:
        steps = (*self.best.steps[:index], step, *self.best.steps[index + 1 :])
        return await self._try(replace(self.best, steps=steps), whole=True)

    async def _try(self, candidate: Replay, *, whole: bool = False) -> bool:
        if candidate == self.best or candidate in self._refuted:
            return False
        done = await self._trial(candidate)
        if done is None or (whole and done < len(candidate.steps)):
            self._refuted.add(candidate)
            return False
        self.best = replace(candidate, steps=candidate.steps[:done])
        return True


def _shape(timeline: Timeline) -> tuple[int, list[str]]:
    """What a person would notice of it: not how many frames a movement has."""
    actions = groupby(frame.action for frame in timeline.frames)
    return finger_count(timeline), [action for action, _ in actions]


async def _minimise(
    items: Sequence[T], attempt: Callable[[list[T]], Awaitable[list[T] | None]]
) -> None:
    """Takes out runs of items, long ones first, until not even a single one can go.

    `attempt` returns the items that are still needed, or None if those given were too few.
    """
    kept = list(items)
    size = len(kept)
    while size:
        shrunk = False
        start = 0
        while start + size <= len(kept):
            if (fewer := await attempt(kept[:start] + kept[start + size :])) is not None:
                kept, shrunk = fewer, True
            else:
                start += 1 if size <= _SLIDING_UP_TO else size
        if size > 1:
            size = size - 1 if size <= _SLIDING_UP_TO else max(size // 2, _SLIDING_UP_TO)
        else:
            size = _SLIDING_UP_TO if shrunk else 0

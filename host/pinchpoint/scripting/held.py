"""A finger that stays down while the script does something else."""

from collections.abc import Callable
from typing import Self

from pinchpoint.errors import InputError
from pinchpoint.gestures import Pointer, Rect
from pinchpoint.gestures.hands import REST_MS
from pinchpoint.gestures.holding import ending, landing, moving
from pinchpoint.gestures.timeline import SAMPLE_MS, Stroke
from pinchpoint.scripting.fingers import (
    DRAG_PX_PER_S,
    MAX_FINGERS,
    MAX_MS,
    Measures,
    Place,
    destination,
    point_in,
    travel_ms,
)
from pinchpoint.scripting.steps import Result, Stepper
from pinchpoint.scripting.views import Target

__tracebackhide__ = True


class Finger:
    """`Session.finger_down` makes it. As a context manager, it lifts when the block ends."""

    def __init__(
        self, stepper: Stepper, bounds_of: Callable[[Target], Rect], view: Target, at: Place
    ) -> None:
        self._stepper = stepper
        self._bounds_of = bounds_of
        self._bounds = bounds_of(view)
        if len(stepper.held) == MAX_FINGERS:
            raise InputError(f"{MAX_FINGERS} fingers are down already; lift one")
        timeline = landing(point_in(self._bounds, at), stepper.held)
        # No longer, or every finger would be a long press.
        stepper.go_on(timeline, f"put a finger on {view!r}, and keep it there", 2 * SAMPLE_MS)
        self._id = timeline.frames[0].pointer_id
        self._landing = stepper.landings.get(self._id, object())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        # After an error it stays, so that the picture of the failure shows what the test saw.
        if self.is_down and error is None:
            self.lift()

    @property
    def is_down(self) -> bool:
        return self._stepper.landings.get(self._id) is self._landing

    def move(
        self,
        *,
        by: Place | None = None,
        to: Place | None = None,
        onto: Target | None = None,
        speed: float = DRAG_PX_PER_S,
    ) -> Result:
        """`by` and `to` are in shares of the view as the finger met it, or of `onto`."""
        if (by is None) == (to is None and onto is None):
            raise InputError("a finger needs one place to go; give `by`, or else `to` or `onto`")
        room = None if onto is None else self._bounds_of(onto)
        stepper, bounds, start = self._stepper, self._bounds, self._pointer().point
        touch = stepper.info.touch
        end = destination(start, bounds, touch, Measures(to=by or to, onto=room))
        if by is not None:
            end = start.moved(end.x - bounds.left_px, end.y - bounds.top_px)
        end = touch.screen.nearest(end)
        stroke = Stroke.land(start).move(end, travel_ms(start, end, speed)).hold(REST_MS)
        if stroke.end_ms > MAX_MS:
            raise InputError(f"that move would take over {MAX_MS // 1000} s; make it quicker")
        timeline = moving(self._id, stroke, stepper.held, touch.screen)
        return stepper.go_on(timeline, f"move that finger to {end.x:.0f}, {end.y:.0f}")

    def lift(self) -> Result:
        lifting = ending(self._pointer().id, "up", self._stepper.held)
        return self._stepper.go_on(lifting, "lift that finger")

    def cancel(self) -> Result:
        """The system takes every finger away, as it does for an incoming call."""
        self._pointer()
        return self._stepper.cancel()

    def _pointer(self) -> Pointer:
        if not self.is_down:
            raise InputError("that finger is no longer down; put another down")
        return next(each for each in self._stepper.held if each.id == self._id)

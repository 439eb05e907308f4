"""The part of a session that makes gestures."""

from functools import partial
from typing import Any, get_args

from pinchpoint.devices import Ability
from pinchpoint.errors import InputError
from pinchpoint.explore import Touch, ViewRef, find
from pinchpoint.explore.actions import Interrupted, Wielded
from pinchpoint.gestures import DIRECTIONS, Gesture, Rect, Trait, variants_of
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import KeyInTouch, Tool
from pinchpoint.scripting.finding import Finding
from pinchpoint.scripting.fingers import (
    MAX_MS,
    MIDDLE,
    Measures,
    Path,
    Place,
    drawn,
    gesture_named,
    measured,
)
from pinchpoint.scripting.held import Finger
from pinchpoint.scripting.queries import Query
from pinchpoint.scripting.steps import Make, Result
from pinchpoint.scripting.views import Target, View

__tracebackhide__ = True

_MAX_SCROLLS = 200
# Where the content is that a finger brings into sight.
_BRINGS = {"up": "below", "down": "above", "left": "right", "right": "left"}


class Touching(Finding):
    _touched_window: int | None = None

    def perform(
        self,
        view: Target,
        gesture: str = "click",
        *,
        at: Place | None = None,
        to: Place | None = None,
        onto: Target | None = None,
        factor: float | None = None,
        distance: float | None = None,
        angle: float | None = None,
        speed: float | None = None,
        seconds: float | None = None,
        during: KeyInTouch | None = None,
        tool: Tool | None = None,
        pause: float | None = None,
    ) -> Result:
        """`gesture` is a kind, or a kind and its variant: "long_click", "scale out".

        docs/api.md describes the parameters.
        """
        chosen = gesture_named("multi_touch twist" if gesture == "twist" else gesture)
        ref, other = self._view(view)._ref, None if onto is None else self._view(onto)
        has_two = chosen.has(Trait.TWO_VIEWS)
        if has_two and other is None:
            raise InputError(f"{chosen} needs a second view; give it as `onto`")
        room = None if has_two or other is None else self._bounds(other)
        given = Measures(at, to, room, factor, distance, angle, speed, seconds)
        is_in_library = chosen.is_hard or chosen in variants_of(chosen.kind)
        make = partial(measured, chosen, given=given) if given.given or not is_in_library else None
        action = Touch(ref, _as_made(chosen, given), other._ref if other else None)
        return self._touch(action, make, during, tool, pause)

    def touch(
        self,
        view: Target,
        *fingers: Path,
        during: KeyInTouch | None = None,
        tool: Tool | None = None,
        pause: float | None = None,
    ) -> Result:
        """Each finger is a list of (milliseconds, x, y), with x and y in shares of the view."""
        gesture = Gesture(Kind.MULTI_TOUCH if fingers[1:] else Kind.SHAPE, "by hand")
        action = Touch(self._view(view)._ref, gesture)
        return self._touch(action, partial(drawn, fingers), during, tool, pause)

    def tap(self, view: Target, **how: Any) -> Result:
        return self.perform(view, "click", **how)

    def double_tap(self, view: Target, **how: Any) -> Result:
        return self.perform(view, "double_tap", **how)

    def long_press(self, view: Target, **how: Any) -> Result:
        return self.perform(view, "long_click", **how)

    def swipe(self, view: Target, direction: str | None = None, **how: Any) -> Result:
        """The finger moves that way, and lifts while it is moving."""
        return self.perform(view, _aimed("fling", direction, how), **how)

    def drag(self, view: Target, direction: str | None = None, **how: Any) -> Result:
        """The finger picks the view up with a long press, carries it, and lifts at rest."""
        how.setdefault("at", MIDDLE)
        return self.perform(view, _aimed("drag", direction, how), **how)

    def pinch(self, view: Target, factor: float, **how: Any) -> Result:
        return self.perform(view, "scale", factor=factor, **how)

    def twist(self, view: Target, angle: float, **how: Any) -> Result:
        """Two fingers turn by so many degrees, clockwise."""
        return self.perform(view, "twist", angle=angle, **how)

    def finger_down(self, view: Target, *, at: Place = MIDDLE) -> Finger:
        """Until it lifts, every other gesture is made by further fingers."""
        self._stepper.needs(Ability.HELD_FINGERS)
        self._check_window(self._view(view)._ref)
        return Finger(self._stepper, self._bounds, view, at)

    def scroll_to(
        self, name: Target | None = None, *, within: Target | None = None, **conditions: Any
    ) -> View:
        """Scrolls to the end and then to the start, until the view shows."""
        query = self._query(name, conditions)
        for scroller in self._scrollers(within):
            for direction in self._ways_of(scroller):
                if found := self._scroll_until(query, scroller, direction):
                    return found
        return self.find(name, **conditions)

    def _scrollers(self, within: Target | None) -> list[View]:
        """Sideways only if nothing scrolls up and down, since a pager's pages are other screens."""
        if within is not None:
            return [self.find(within)]
        shown = [each for each in self._read().shown if each.view.value is None]
        upright = [each for each in shown if each.widget.view.scrolls_vertically]
        found = upright or [each for each in shown if each.widget.view.scrolls_horizontally]
        return [each.view for each in sorted(found, key=lambda e: -e.widget.view.bounds.area)]

    def _ways_of(self, scroller: View) -> tuple[str, ...]:
        widget = find(scroller._ref, self._stepper.shown("scroll").widgets)
        is_sideways = widget and widget.view.scrolls_horizontally
        is_upright = widget and widget.view.scrolls_vertically
        return ("left", "right") if is_sideways and not is_upright else ("up", "down")

    def _scroll_until(self, query: Query, scroller: View, direction: str) -> View | None:
        for turn in range(_MAX_SCROLLS):
            before, found = self.views(), query.first(self._read().shown)
            now = next(iter(self.find_all(scroller)), None)
            # Past its start, a list may refresh itself.
            has_more = now and (now.has_more is None or _BRINGS[direction] in now.has_more)
            if found and has_more and turn:
                # It may show by no more than its edge.
                self.perform(scroller, f"scroll {direction}", distance=0.2)
                found = query.first(self._read().shown)
            if found or not has_more:
                return found.view if found else None
            self.perform(scroller, f"scroll {direction}")
            if self.views() == before:
                break
        return None

    def _bounds(self, target: Target) -> Rect:
        view = self._view(target)
        if (widget := find(view._ref, self._stepper.shown(f"touch {view}").widgets)) is None:
            raise LookupError(f"cannot touch {view}: the view is no longer shown")
        return widget.view.bounds

    def _check_window(self, ref: ViewRef) -> None:
        """Every finger of a touch goes to the window that the first has landed on."""
        state = self._stepper.driver.state
        widget = find(ref, state.widgets) if state else None
        if widget is None or not self._stepper.held:
            self._touched_window = widget.window.id if widget else None
        elif widget.window.id != self._touched_window:
            raise InputError("a finger is down on another window; lift it first")

    def _touch(
        self,
        touch: Touch,
        make: Make | None,
        during: KeyInTouch | None,
        tool: Tool | None,
        pause: float | None,
    ) -> Result:
        for name, given, known in (("during", during, KeyInTouch), ("tool", tool, Tool)):
            if given not in (None, *get_args(known)):
                raise InputError(f"`{name}` is {given!r}; choose from {', '.join(get_args(known))}")
        if during and tool:
            raise InputError("a key can cut into a finger's gesture only; leave out `tool`")
        if not 0 <= (pause or 0) <= MAX_MS / 1000:
            raise InputError(f"cannot pause for {pause} s; give 0 to {MAX_MS // 1000}")
        self._check_window(touch.view)
        if not (make or during or tool) and pause is None:
            return self._stepper.act(touch)
        action = Interrupted(touch, during) if during else Wielded(touch, tool) if tool else touch
        return self._stepper.touch(action, make, None if pause is None else round(pause * 1000))


def _aimed(kind: str, direction: str | None, how: dict[str, Any]) -> str:
    has_aim = any(how.get(each) is not None for each in ("to", "onto", "angle"))
    if has_aim == (direction is not None) or direction not in (None, *DIRECTIONS):
        ways = ", ".join(DIRECTIONS)
        raise InputError(f"a {kind} needs one aim; give one of {ways}, or `to`, `onto` or `angle`")
    return f"{kind} {direction}" if direction else kind


def _as_made(gesture: Gesture, given: Measures) -> Gesture:
    """Reports put a step into words by its variant, which must not say another way than it took."""
    if gesture.kind is Kind.SCALE and given.factor is not None:
        return Gesture(Kind.SCALE, "in" if given.factor < 1 else "out")
    if gesture.kind is Kind.DRAG and given.onto is not None:
        return Gesture(Kind.DRAG, "onto")
    is_aimed = {"to", "onto", "angle"} & {*given.given} and gesture.direction
    return Gesture(gesture.kind, "by hand") if is_aimed else gesture

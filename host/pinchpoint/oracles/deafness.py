"""A screen no longer answers a touch that it answered before."""

from collections import defaultdict, deque
from collections.abc import Callable

from pinchpoint.devices import Screen
from pinchpoint.explore import TAP, Performed, Press, Touch, Wait
from pinchpoint.explore.actions import Interrupted
from pinchpoint.explore.widgets import steady
from pinchpoint.gestures import Gesture, Trait
from pinchpoint.gestures.editing import finger_count
from pinchpoint.gestures.kinds import Kind
from pinchpoint.oracles.controlled import (
    Act,
    Controlled,
    Play,
    instead,
    last_act,
    steps_of,
    subject_of,
    tap_on,
    touched_in,
)
from pinchpoint.oracles.oracle import Fault, Trail

# Not sideways, as a zoomed picture rightly takes the swipe that turned its page before.
_PLAIN = (TAP, Gesture(Kind.SCROLL, "up"), Gesture(Kind.SCROLL, "down"))
_SCREENS_KEPT = 4
_MAX_STEPS_BACK = 60
_PAUSE = Wait(5000)


class Unresponsive(Controlled):
    """The control takes the same way calmly, with no hard gesture and no disturbance."""

    name = "unresponsive"
    contrast = "After calm steps it does."
    needs_control = True

    def __init__(self) -> None:
        self._answered: dict[object, deque[Screen]] = defaultdict(
            lambda: deque(maxlen=_SCREENS_KEPT)
        )

    def spot(self, trail: Trail) -> Fault | None:
        """Most touches that do nothing never did, so a run remembers those that were answered."""
        act = last_act(trail)
        if act is None or not _is_plain(act.step):
            return None
        earlier = self._answered[act.before.activity, act.step.action]
        if _is_answered(act):
            earlier.append(act.before)
            return None
        is_new = any(_are_alike(act.step, each, act.before) for each in earlier)
        return self.suspect(act, trail) if is_new or _is_probe(act, trail) else None

    def suspect(self, act: Act, trail: Trail) -> Fault | None:
        if not _is_plain(act.step) or _is_answered(act) or not (rough := _rough_steps(act, trail)):
            return None
        widget, action = touched_in(act), act.step.action
        if widget is None or not widget.view.enabled or not isinstance(action, Touch):
            return None
        what = "a tap" if action.gesture == TAP else f"a swipe {action.gesture.direction}"
        return Fault(
            self,
            self.signature(act, f"{what} on {subject_of(widget)}"),
            f"The screen no longer answers {what} on {widget.ref}.",
            span=act.span,
            lead_up=act.number - rough[0],
        )

    def cause_of(self, fault: Fault) -> object:
        return fault.signature.frames[0]

    async def stands(self, act: Act, trail: Trail, play: Play) -> bool:
        rough = _rough_steps(act, trail)
        calm = [
            step
            for at, each in enumerate(steps_of(trail), 1)
            for step in (_calmly(each) if at in rough else [each])
        ]
        played = await play(calm)
        control = last_act(played) if len(played) > len(calm) else None
        if control is None or not _are_alike(act.step, control.before, act.before):
            return False
        # A tap that chooses something does nothing once a hard gesture has chosen it.
        old, new, deaf = (_looks(act.step, each) for each in (control.before, control.now, act.now))
        if new in (old, deaf):
            return False
        # The first touch may only stop a fling or close a row, and the app may be busy for a while.
        pause = Performed(_PAUSE, act.step.activity)
        again = await instead(act, trail, play, act.step, pause, act.step, pause)
        return (
            again is not None
            and not _is_answered(again)
            and _are_alike(act.step, again.now, act.before)
        )


def _is_plain(step: Performed) -> bool:
    return isinstance(step.action, Touch) and step.action.gesture in _PLAIN


def _is_probe(act: Act, trail: Trail) -> bool:
    """A tap straight after a broken drag on the same view. Its control tells what it should do."""
    step, tap = trail[act.number - 1].performed, act.step.action
    if step is None or not isinstance(step.action, Touch) or not isinstance(tap, Touch):
        return False
    drag = step.action.gesture
    is_broken = drag.has(Trait.CANCELLED) or drag.has(Trait.LOSES_FINGER)
    return is_broken and (step.action.view, TAP) == (tap.view, tap.gesture)


def _is_answered(act: Act) -> bool:
    return bool(act.toasts) or any(
        (each.screen.windows, each.screen.entrances) != (act.before.windows, act.before.entrances)
        for each in act.outcomes
    )


def _are_alike(step: Performed, one: Screen, other: Screen) -> bool:
    """Whether nothing in sight gives the step a reason to do less on one than on the other."""
    wording = steady if _is_tap(step) else str
    return _looks(step, one, wording) == _looks(step, other, wording)


def _looks(step: Performed, screen: Screen, wording: Callable[[str], str] = str) -> list[object]:
    """As much of the screen as bears on the step. Places matter only to a swipe."""
    is_tap = _is_tap(step)
    return [
        (
            (view.class_name, view.resource_id, wording(view.text)),
            (view.enabled, view.checked, view.selected, None if is_tap else view.bounds),
        )
        for window in screen.windows
        for view in window.views
        # A layer that shows nothing may be the very thing that takes the touches.
        if view.text or view.resource_id or view.checkable or not is_tap
    ]


def _is_tap(step: Performed) -> bool:
    return isinstance(step.action, Touch) and step.action.gesture == TAP


def _rough_steps(act: Act, trail: Trail) -> list[int]:
    """The places of the hard gestures and disturbances since the touch was last answered."""
    rough = []
    for at in range(act.number - 1, max(act.number - _MAX_STEPS_BACK, 0), -1):
        scene = trail[at]
        step = scene.performed
        if step is None or step.activity != act.step.activity:
            break
        action = step.action
        if action == act.step.action and scene.before.windows != scene.outcome.screen.windows:
            break
        is_disturbance = isinstance(action, Press) and action.key not in ("back", "menu")
        is_hard = isinstance(action, Touch) and action.gesture.is_hard
        if is_disturbance or is_hard or step.hurried or isinstance(action, Interrupted):
            rough.append(at)
    return rough[::-1]


def _calmly(step: Performed) -> list[Performed]:
    """Taps do what they are meant to, so they stay, one at a time."""
    action = step.action
    if not isinstance(action, Touch) or step.bounds is None or step.timeline is None:
        return []
    if not action.gesture.is_hard:
        return [Performed(action, step.activity, step.bounds, step.timeline)]
    if action.gesture.kind not in (Kind.CLICK, Kind.DOUBLE_TAP) or action.gesture.has(
        Trait.CANCELLED
    ):
        return []
    tap = tap_on(action.view, step.bounds, step.activity)
    if action.other and step.other_bounds:
        return [tap, tap_on(action.other, step.other_bounds, step.activity)]
    return [tap] * finger_count(step.timeline)

"""Draws Monkey's events. Nothing here sees a device or a view."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from pinchpoint.devices import Input, Roll
from pinchpoint.explore.actions import BlindTouch, Performed, Press, Send, Wait
from pinchpoint.gestures import Gesture, Rect, Timeline
from pinchpoint.gestures.kinds import Kind
from pinchpoint.monkey import strokes
from pinchpoint.monkey.targets import Targets
from pinchpoint.options.monkey_mix import Category

_HOME, _BACK, _CALL, _END_CALL = 3, 4, 5, 6
_UP, _DOWN, _LEFT, _RIGHT, _CENTRE = 19, 20, 21, 22, 23
_VOLUME_UP, _VOLUME_DOWN, _POWER, _MENU, _MUTE, _VOLUME_MUTE = 24, 25, 26, 82, 91, 164
_SLEEP, _SOFT_SLEEP = 223, 276
_LAST_KEY_OF_API_35 = 318
_NEVER_SENT = (_POWER, _END_CALL, _SLEEP, _SOFT_SLEEP)

_KEYS: dict[Category, list[int]] = {
    "nav": [_UP, _DOWN, _LEFT, _RIGHT],
    "majornav": [_MENU, _CENTRE],
    "syskeys": [_HOME, _BACK, _CALL, _VOLUME_UP, _VOLUME_DOWN, _VOLUME_MUTE, _MUTE],
    "anyevent": [code for code in range(1, _LAST_KEY_OF_API_35) if code not in _NEVER_SENT],
}
_STROKES = {"touch": strokes.tap, "motion": strokes.drag, "pinchzoom": strokes.pinch}
ROLLS = 10
_ROLL_RANGE = range(-5, 5)
_CLICK_CHANCE = 0.1


@dataclass(frozen=True)
class Event:
    category: Category
    steps: tuple[Performed, ...]
    """Their activity is left empty."""
    cost: int
    """How many low-level events Monkey's COUNT is charged."""
    throttled: bool = True


def blind_touch(timeline: Timeline, screen: Rect) -> Performed:
    if any(len(frame.pointers) > 1 for frame in timeline.frames):
        kind = Kind.SCALE
    else:
        kind = Kind.SCROLL if len(timeline.frames) > 2 else Kind.CLICK
    return Performed(BlindTouch(Gesture(kind)), "", screen, timeline)


def sending(given: Input) -> Performed:
    return Performed(Send(given), "")


class Events:
    def __init__(self, shares: Mapping[Category, float], targets: Targets, random: Random) -> None:
        self._categories = list(shares)
        self._weights = list(shares.values())
        self._targets = targets
        self._random = random
        self._revoked: set[str] = set()

    def draw(self, screen: Rect) -> Event:
        random = self._random
        (category,) = random.choices(self._categories, self._weights)
        if category in _STROKES:
            timeline = _STROKES[category](random, screen)
            return Event(category, (blind_touch(timeline, screen),), len(timeline.frames))
        if category in _KEYS:
            return Event(category, (sending(Input("key", random.choice(_KEYS[category]))),), 2)
        if category == "trackball":
            return self._trackball()
        if category == "appswitch":
            launch = Input("activity", name=random.choice(self._targets.activities))
            return Event(category, (sending(launch),), 1)
        if category == "permission":
            return Event(category, (sending(self._toggle()),), 1, throttled=False)
        turns = self._turns(screen) if category == "rotation" else 0
        # A flip needs a hardware keyboard. Every event takes a step, so that step budgets end.
        steps = (Performed(Press("rotate"), ""),) * turns or (Performed(Wait(0), ""),)
        return Event(category, steps, 1)

    def _trackball(self) -> Event:
        rolls = tuple(Roll(*self._random.choices(_ROLL_RANGE, k=2)) for _ in range(ROLLS))
        click = self._random.random() < _CLICK_CHANCE
        step = sending(Input("trackball", rolls=rolls, click=click))
        return Event("trackball", (step,), ROLLS + 2 * click, throttled=click)

    def _toggle(self) -> Input:
        name = self._random.choice(self._targets.permissions)
        self._revoked ^= {name}
        return Input("revoke" if name in self._revoked else "grant", name=name)

    def _turns(self, screen: Rect) -> int:
        """Monkey turns to any of four sides, and half the time lets the screen spring back."""
        sideways, springs_back = (self._random.random() < 0.5 for _ in range(2))
        return (sideways != (screen.width > screen.height)) + (sideways and springs_back)

"""Takes a script's steps with a driver, and says what came of them."""

import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn, Protocol, TypeVar

from pinchpoint.devices import Ability, DeviceInfo, Outcome
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.explore import (
    Action,
    Driver,
    History,
    Performed,
    Press,
    Start,
    State,
    Step,
    Touch,
    Type,
    Wait,
)
from pinchpoint.explore.actions import Interrupted, Wielded, fitted, is_leap, places_of
from pinchpoint.gestures import Gesture, Rect, Timeline, TouchProfile, timeline_for
from pinchpoint.gestures.editing import check_possible
from pinchpoint.gestures.holding import Held, beside, ending, left_down
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.library import TOLD
from pinchpoint.oracles import stack_text
from pinchpoint.scripting.views import printable

__tracebackhide__ = True

T = TypeVar("T")

Make = Callable[[Rect, TouchProfile], Timeline]
"""Makes a gesture's timeline for the bounds of its view."""

NOT_IN_FRONT = "the app is not in front; launch it"
# An app with a finger on it has not settled, and no oracle should judge it as if it had.
_HELD_PAUSE_MS = 600


@dataclass(frozen=True)
class Hit:
    """Calls of one of the app's handlers."""

    method: str
    view_class: str
    view_id: str
    kind: str | None
    """The kind of gesture that this callback proves, if it proves one."""
    calls: int


@dataclass(frozen=True)
class Result:
    hits: tuple[Hit, ...]
    failure: str | None
    """The stack, if the app crashed or hung."""
    toasts: tuple[str, ...] = ()


class AppCrashed(AssertionError):
    """In a pytest test, the app crashed, hung, or was ended by its own code."""


class Blocking(Protocol):
    def __call__(self, work: Callable[[], Awaitable[T]], /) -> T: ...


class Stepper:
    def __init__(self, driver: Driver, blocking: Blocking, *, survives_faults: bool) -> None:
        self.driver = driver
        self.blocking = blocking
        self.raises_crashes = False
        self.held: Held = ()
        self.landings: dict[int, object] = {}
        """For each held finger, what tells it from earlier ones that had its id."""
        self._survives_faults = survives_faults

    @property
    def info(self) -> DeviceInfo:
        return self.blocking(self.driver.device.describe)

    def needs(self, ability: Ability) -> None:
        if ability not in (info := self.info).abilities:
            raise InputError(f"{info.name} has no support for {ability}; use the desktop device")

    def shown(self, doing: object) -> State:
        if self.driver.state is None:
            raise LookupError(f"cannot {doing}: {NOT_IN_FRONT}")
        return self.driver.state

    def forget(self) -> None:
        """Nothing can be seen or done until the next launch."""
        self.driver.state, self.driver.history = None, History()
        self._hold(())

    def launch(self, start: Start, *, hurried: bool) -> Result:
        driver, usual = self.driver, self.driver.start
        self._hold(())
        driver.start = start
        try:
            self.blocking(lambda: driver.restart(hurried=hurried))
        finally:
            driver.start = usual
        return self._result(driver.history, driver.history.launch)

    def act(self, action: Action) -> Result:
        """As the explorer would."""
        if self.held and isinstance(action, Touch | Type):
            return self.touch(action)
        if self.held and not (isinstance(action, Wait) or action in (Press("back"), Press("menu"))):
            self.cancel()
        if not (steps := self.blocking(lambda: self.driver.act(action, "explore"))):
            self._refuse(action)
        return self._result(steps)

    def touch(
        self,
        action: Touch | Type | Interrupted | Wielded,
        make: Make | None = None,
        pause_ms: int | None = None,
    ) -> Result:
        """Without `make`, the fingers are the library's. With a pause, nothing waits to settle."""
        state, avoidance = self.shown(action), self.driver.offers.avoidance
        if (places := places_of(action, state.widgets)) is None:
            self._refuse(action)
        bounds, other = places[0], places[1] if places[1:] else None
        plain = action.touch if isinstance(action, Interrupted | Wielded) else action
        if make is None:
            gesture = plain.gesture if isinstance(plain, Touch) else Gesture(Kind.CLICK)
            seed = zlib.crc32(f"{self.driver.seed} {plain}".encode())
            timeline = timeline_for(gesture, bounds, self.info.touch, seed, other)
        else:
            timeline = make(bounds, self.info.touch)
        if isinstance(action, Interrupted | Wielded):
            timeline = action.shaped(timeline)
        if self.held and not timeline.held:
            timeline = beside(timeline, self.held)
        if avoidance.avoids(state) or avoidance.strays(timeline, state):
            self._refuse(action)
        if pause_ms is None and left_down(timeline):
            pause_ms = _HELD_PAUSE_MS
        step = Performed(
            *(action, state.screen.activity, bounds, timeline, other),
            hurried=pause_ms is not None,
            pause_ms=pause_ms or 0,
        )
        return self._take(step)

    def go_on(self, timeline: Timeline, words: str, pause_ms: int | None = None) -> Result:
        """A part of a longer touch. It is tied to the window, since views move under fingers."""
        root = self.shown(words).widgets[0].ref
        return self.touch(
            Touch(root, Gesture(Kind.DRAG, TOLD + words)), lambda *_: timeline, pause_ms
        )

    def cancel(self) -> Result:
        taken = ending(self.held[0].id, "cancel", self.held)
        return self.go_on(taken, "have the system take the fingers away")

    def again(self, step: Performed) -> Result:
        """A stored step, on its views as they lie now."""
        if is_leap(step.action) and self.driver.state is None:
            return self.act(step.action)  # type: ignore[arg-type]
        screen = self.shown(step.action).screen
        if (ready := self.blocking(lambda: fitted(step, self.driver.device, screen))) is None:
            raise LookupError(printable(f"cannot {step.action}: that is not on the screen"))
        return self._take(ready)

    def finish(self) -> Result:
        """Waits for the work that the app has put off."""
        done = len(self.driver.history)
        self.blocking(self.driver.finish)
        return self._result(self.driver.history[done:])

    def _take(self, step: Performed) -> Result:
        if step.timeline is not None:
            _check(step.timeline)
        self.blocking(lambda: self.driver.take(step))
        if step.timeline is not None:
            self._hold(left_down(step.timeline))
        return self._result(self.driver.history[-1:])

    def _hold(self, held: Held) -> None:
        self.held = held
        self.landings = {each.id: self.landings.get(each.id, object()) for each in held}

    def _refuse(self, action: Action) -> NoReturn:
        state = self.shown(action)
        if isinstance(action, Touch | Type | Interrupted | Wielded):
            is_shown = places_of(action, state.widgets) is not None
            cause = "the config avoids that place" if is_shown else "the view is no longer shown"
        else:
            cause = "the app offers no such thing"
        raise LookupError(printable(f"cannot {action}: {cause}"))

    def _result(self, steps: Sequence[Step], *earlier: Outcome) -> Result:
        if self.driver.state is None:
            self._hold(())
        if steps and steps[-1].error and not self._survives_faults:
            raise steps[-1].error
        outcomes = [*earlier, *(each.outcome for each in steps)]
        for outcome in outcomes if self.raises_crashes else ():
            _raise_death(outcome, f"at: {steps[-1].performed.action}" if steps else "as it started")
        return result_of(outcomes)


def result_of(outcomes: Sequence[Outcome]) -> Result:
    hits = tuple(
        Hit(hit.method, hit.view_class, hit.resource_id, hit.kind and hit.kind.value, hit.calls)
        for outcome in outcomes
        for hit in outcome.hits
    )
    failure = next((stack_text(each.failure) for each in outcomes if each.failure), None)
    return Result(hits, failure, tuple(toast for each in outcomes for toast in each.toasts))


def _check(timeline: Timeline) -> None:
    try:
        check_possible(timeline)
    except ValueError as error:
        raise InputError(f"no touchscreen could report that ({error}); change it") from error


def _raise_death(outcome: Outcome, when: str) -> None:
    failure, exit = outcome.failure, outcome.exit
    if failure and failure.gap:
        gap = f"{failure.gap.rule}: {failure.gap.detail}"
        cause = f"the app needs what this device lacks ({gap}); run the test on a phone"
        raise DeviceError(printable(f"{cause}\n{stack_text(failure)}"))
    if failure:
        raise AppCrashed(printable(f"the app failed {when}\n{stack_text(failure)}"))
    if exit and not exit.orderly:
        stack = "".join(f"\n\tat {each.class_name}.{each.method}" for each in exit.frames)
        raise AppCrashed(printable(f"the app's process ended {when}{stack}"))

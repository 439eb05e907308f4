"""What a script sees and does. Its types are its own, so that the explorer's are free to change."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar, get_args

from pinchpoint.config.setup_steps import Value
from pinchpoint.devices import Key, Outcome
from pinchpoint.errors import InputError
from pinchpoint.explore import (
    Action,
    Driver,
    Performed,
    Press,
    Step,
    Touch,
    Type,
    ViewRef,
    Wait,
    Widget,
    find,
)
from pinchpoint.gestures import Gesture, Rect, Timeline, TouchProfile, hard_variants_of, variants_of
from pinchpoint.gestures.kinds import Kind
from pinchpoint.oracles import stack_text
from pinchpoint.scripting.fingers import Finger, Place, drawn, placed

T = TypeVar("T")

_NAMES_SHOWN = 12
_MAX_WAIT_S = 60
_USUAL_FACTOR = 1.8


@dataclass(frozen=True)
class View:
    class_name: str
    id: str
    text: str
    bounds: tuple[int, int, int, int]
    """Left, top, right and bottom, in pixels."""
    enabled: bool
    gestures: tuple[str, ...]
    """Those that it is thought to handle, as `Session.perform` takes them."""
    _ref: ViewRef = field(repr=False)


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


class Blocking(Protocol):
    def __call__(self, work: Callable[[], Awaitable[T]], /) -> T: ...


class Session:
    """One app on one device. `open_device` and `run_strategy` make it."""

    def __init__(
        self,
        driver: Driver,
        blocking: Blocking,
        coverage: Callable[[], dict[str, Any]],
        *,
        survives_faults: bool,
    ) -> None:
        self._driver = driver
        self._blocking = blocking
        self._coverage = coverage
        self._survives_faults = survives_faults

    @property
    def activity(self) -> str | None:
        """None unless the app is in front."""
        return self._driver.state.screen.activity if self._driver.state else None

    def launch(self) -> Result:
        """Starts the app afresh, and carries out the config's set-up steps."""
        self._blocking(self._driver.restart)
        history = self._driver.history
        return self._result(history, history.launch)

    def views(self) -> list[View]:
        """Those that a finger can reach: the lowest window first, parents before children."""
        return [view for _, view in self._widgets()]

    def find(self, name: str) -> View:
        """The view with this id, text, hint or class. Raises `LookupError` if none is shown."""
        shown = self._widgets()
        if (named := widget_named(name, [widget for widget, _ in shown])) is None:
            names = dict.fromkeys(filter(None, (view.text or view.id for _, view in shown)))
            there = f"{self.activity} has {list(names)[:_NAMES_SHOWN]}"
            raise LookupError(f"no view is named {name!r}: {there if shown else _NOT_IN_FRONT}")
        return next(view for widget, view in shown if widget is named)

    def perform(
        self,
        view: View | str,
        gesture: str = "click",
        *,
        at: Place | None = None,
        factor: float | None = None,
    ) -> Result:
        """`gesture` is a kind, or a kind and its variant: "long_click", "scale out".

        `at` places a tap, a long press or a pinch, in shares of the view. `factor` is a pinch's.
        """
        chosen = gesture_named(gesture)
        if at is None and factor is None:
            return self._act(Touch(self._ref(view), chosen))
        if chosen.is_hard:
            raise InputError(f"{chosen} chooses its own places; leave out `at` and `factor`")
        if chosen.kind is Kind.SCALE:
            usual = 1 / _USUAL_FACTOR if chosen.variant == "in" else _USUAL_FACTOR
            factor = usual if factor is None else factor
            chosen = Gesture(Kind.SCALE, "in" if factor < 1 else "out")
        make = partial(placed, chosen.kind, at=at or (0.5, 0.5), factor=factor)
        return self._play(view, chosen, make)

    def touch(self, view: View | str, *fingers: Finger) -> Result:
        """Each finger is a list of (milliseconds, x, y), with x and y in shares of the view."""
        kind = Kind.MULTI_TOUCH if fingers[1:] else Kind.SHAPE
        return self._play(view, Gesture(kind, "by hand"), partial(drawn, fingers))

    def enter_text(self, view: View | str, text: str, *, submit: bool = False) -> Result:
        """Taps a field and replaces its text. `submit` then presses the keyboard's action key."""
        return self._act(Type(self._ref(view), Value(text=text), submit))

    def press(self, key: Key) -> Result:
        if key not in get_args(Key):
            raise InputError(f"{key!r} is not a key; choose from {', '.join(get_args(Key))}")
        return self._act(Press(key))

    def wait(self, seconds: float) -> Result:
        if not 0 <= seconds <= _MAX_WAIT_S:
            raise InputError(f"cannot wait {seconds} s in one step; give 0 to {_MAX_WAIT_S}")
        return self._act(Wait(round(seconds * 1000)))

    def screenshot(self) -> bytes:
        """A PNG, or nothing if the app cannot be drawn or shows a secret."""
        return self._blocking(self._driver.device.screenshot)

    def coverage(self) -> dict[str, Any]:
        """So far, as the `coverage` object of `summary.json`."""
        return self._coverage()

    def _ref(self, view: View | str) -> ViewRef:
        return (self.find(view) if isinstance(view, str) else view)._ref

    def _widgets(self) -> list[tuple[Widget, View]]:
        if (state := self._driver.state) is None:
            return []
        offered = defaultdict(list)
        for move, *_ in self._driver.offers.in_state(state):
            if isinstance(move, Touch) and not move.gesture.is_hard:
                offered[move.view].append(str(move.gesture))
        return [(each, view_of(each, tuple(offered[each.ref]))) for each in state.widgets]

    def _act(self, action: Action) -> Result:
        if not (steps := self._blocking(lambda: self._driver.act(action, "explore"))):
            cause = "the view is no longer shown" if self.activity else _NOT_IN_FRONT
            if isinstance(action, Touch | Type) and action.view in (v._ref for v in self.views()):
                cause = "the config avoids that place"
            raise LookupError(f"cannot {action}: {cause}")
        return self._result(steps)

    def _play(
        self, view: View | str, gesture: Gesture, make: Callable[[Rect, TouchProfile], Timeline]
    ) -> Result:
        driver, action = self._driver, Touch(self._ref(view), gesture)
        state = driver.state
        if state is None or (widget := find(action.view, state.widgets)) is None:
            cause = "the view is no longer shown" if state else _NOT_IN_FRONT
            raise LookupError(f"cannot {action}: {cause}")
        bounds = widget.view.bounds
        timeline = make(bounds, self._blocking(driver.device.describe).touch)
        if driver.offers.avoidance.avoids(state) or driver.offers.avoidance.strays(timeline, state):
            raise LookupError(f"cannot {action}: the config avoids that place")
        step = Performed(action, state.screen.activity, bounds, timeline)
        self._blocking(lambda: driver.take(step))
        return self._result(driver.history[-1:])

    def _result(self, steps: Sequence[Step], *earlier: Outcome) -> Result:
        if steps and steps[-1].error and not self._survives_faults:
            raise steps[-1].error
        return result_of([*earlier, *(each.outcome for each in steps)])


_NOT_IN_FRONT = "the app is not in front; launch it"


def result_of(outcomes: Sequence[Outcome]) -> Result:
    hits = tuple(
        Hit(hit.method, hit.view_class, hit.resource_id, hit.kind and hit.kind.value, hit.calls)
        for outcome in outcomes
        for hit in outcome.hits
    )
    return Result(hits, next((stack_text(o.failure) for o in outcomes if o.failure), None))


def view_of(widget: Widget, gestures: tuple[str, ...]) -> View:
    view, box = widget.view, widget.view.bounds
    bounds = box.left_px, box.top_px, box.right_px, box.bottom_px
    return View(
        view.class_name, view.resource_id, view.text, bounds, view.enabled, gestures, widget.ref
    )


def widget_named(name: str, widgets: Sequence[Widget]) -> Widget | None:
    """A button wins over a title with the same words."""
    named = (each for each in widgets if each.is_named(name) or _is_of_class(each, name))
    return min(named, key=lambda each: not each.view.clickable, default=None)


def _is_of_class(widget: Widget, name: str) -> bool:
    return f".{widget.view.class_name}".endswith((f".{name}", f"${name}"))


def gesture_named(words: str) -> Gesture:
    name = words.partition(" ")[0]
    if name not in set(Kind):
        raise InputError(f"{words!r} is not a gesture; start with one of {', '.join(Kind)}")
    known = variants_of(Kind(name)) + hard_variants_of(Kind(name))
    for gesture in known:
        if words in (name, str(gesture)):
            return gesture
    raise InputError(f"{words!r} is not a gesture; choose from {', '.join(map(str, known))}")

"""Acts while the app's work is pending, and lets other things happen while a finger is down."""

from collections import Counter
from collections.abc import Iterator

from pinchpoint.devices import Delay
from pinchpoint.explore.actions import TAP, Action, Interrupted, Press, Touch, Upset, Wait
from pinchpoint.explore.history import History, Step, Steps
from pinchpoint.explore.labels import sense_of
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import Widget, find
from pinchpoint.gestures import Gesture
from pinchpoint.gestures.kinds import Kind

# With two thumbs, nobody gets from one touch to the next much sooner.
_QUICKEST_MS = 200
# What cuts in must be over before the work falls due, and a tap takes this long.
_TAP_MS = 120
_HALF_A_SWIPE_MS = 150
_AWAY_MS = 300
_MAX_DELAY_MS = 10_000
_MAX_BUTTONS = 4
# How many different touches are interrupted, for one source of work in one activity.
_FOR_OWN_WORK, _FOR_A_LIBRARYS = 3, 1
_CARRYING = (Kind.DRAG, Kind.SCROLL, Kind.SCALE)
_BACK, _ROTATE = Press("back"), Press("rotate")


class Interruptions:
    def __init__(self, offers: Offers) -> None:
        self._offers = offers
        self._seen: set[object] = set()
        self._times = Counter[tuple[str, str]]()

    def on_sight(self, state: State, widgets: list[Widget]) -> Iterator[Upset]:
        """Keys during a gesture, once for each piece of code that follows a finger."""
        for widget in widgets:
            name = state.screen.activity, widget.view.class_name, tuple(widget.touch_code)
            if name in self._seen or (touch := self._carrying(widget, state)) is None:
                continue
            is_own = self._has_own_code(widget) or widget.is_opaque
            if is_own or touch.gesture.kind is Kind.DRAG or (widget.touch_code and widget.parent):
                self._seen.add(name)
                yield Upset((Interrupted(touch, "back"),), "interruption")
                if is_own:
                    yield Upset((Interrupted(touch, "rotate"), _ROTATE), "interruption")
                    yield Upset((Interrupted(touch, "leave"),), "interruption")

    def after(self, steps: Steps, history: History) -> Iterator[tuple[State, Upset]]:
        """The same touch again, with something that comes before the work that it has put off."""
        first = len(history) - len(steps)
        earlier = history[first - 1].outcome if first > 0 else history.launch
        for step in steps:
            touch, old = step.performed.action, {each.source for each in earlier.pending}
            earlier = step.outcome
            if not isinstance(touch, Touch) or step.after is None:
                continue
            if (delay := self._worth_cutting(step, touch, old)) is not None:
                upsets = self._around(step, touch, delay, is_new=delay.source not in old)
                yield from ((step.before, each) for each in upsets)

    def after_two_fingers(self, touch: Touch, step: Step) -> Iterator[tuple[State, Upset]]:
        """Only Back shows whether each of them has opened a window."""
        one, other = (find(each, step.before.widgets) for each in (touch.view, touch.other) if each)
        has_opened = step.after is not None and step.after.top_window != step.before.top_window
        if has_opened and one and other and one.is_like(other):
            yield step.before, Upset((touch, _BACK), "interruption")

    def _worth_cutting(self, step: Step, touch: Touch, old: set[str]) -> Delay | None:
        """A timer that was running already, such as a clock's, is met once."""
        view, fitting = touch.view, []
        for delay in step.outcome.delays:
            source = step.performed.activity, delay.source
            name = source, view.class_name, view.resource_id or view.label, touch.gesture.kind
            is_new_and_own = self._is_own(delay) and delay.source not in old
            most = _FOR_OWN_WORK if is_new_and_own else _FOR_A_LIBRARYS
            has_room = _moment_in(delay) + _TAP_MS < delay.due_ms <= _MAX_DELAY_MS
            if has_room and name not in self._seen and self._times[source] < most:
                self._seen.add(name)
                self._times[source] += 1
                fitting.append(delay)
        return max(fitting, key=lambda each: (self._is_own(each), each.due_ms), default=None)

    def _around(self, step: Step, touch: Touch, delay: Delay, *, is_new: bool) -> Iterator[Upset]:
        assert step.after is not None
        widgets = self._offers.allowed(step.after)
        until_due = Wait(-(-delay.due_ms // 1000) * 1000)
        cuts: list[tuple[Action, ...]] = [(_BACK,), (_ROTATE, until_due, _ROTATE)]
        if is_new:
            most = _MAX_BUTTONS if self._is_own(delay) else 1
            taps = [Touch(each.ref, TAP) for each in _buttons(widgets, most)]
            cuts += [(each,) for each in dict.fromkeys([*taps, touch])]
        for cut in cuts:
            ending = () if until_due in cut else (until_due,)
            yield Upset((touch, *cut, *ending), "interruption", _moment_in(delay))
        if is_new and self._is_own(delay):  # The app is not away for long, so it leaves late.
            pause_ms = max(_moment_in(delay), _rounded(delay.due_ms - _AWAY_MS))
            yield Upset((touch, Press("leave"), until_due), "interruption", pause_ms)
        # The other way round: the work falls due under a finger.
        carried = (self._carrying(each, step.after) for each in widgets if each.parent)
        kinds = {each.gesture.kind: each for each in reversed([*filter(None, carried)])}
        for kind, under_way in kinds.items() if self._is_own(delay) else ():
            lead_ms = _HALF_A_SWIPE_MS + 700 * (kind is Kind.DRAG)
            pause_ms = max(_QUICKEST_MS, _rounded(delay.due_ms - lead_ms))
            yield Upset((touch, under_way, until_due), "interruption", pause_ms)

    def _carrying(self, widget: Widget, state: State) -> Touch | None:
        """The gesture on this view that most surely keeps a finger moving on it."""
        offered = self._offers.relevance.gestures_for(widget, state.screen)
        kinds = _CARRYING[1:] if widget.is_opaque else _CARRYING
        gesture = next((each for kind in kinds for each in offered if each.kind is kind), None)
        if gesture is None and self._has_own_code(widget):
            gesture = Gesture(Kind.SCROLL, "down")
        return None if gesture is None else Touch(widget.ref, gesture)

    def _has_own_code(self, widget: Widget) -> bool:
        return any(map(self._offers.relevance.is_own, widget.touch_code))

    def _is_own(self, delay: Delay) -> bool:
        """Timers, coroutines and executors run the app's code under names of their own."""
        is_carrier = delay.source.startswith(("java.", "kotlinx.", "io.reactivex.", "android.os."))
        is_platform = delay.source.startswith("android.")
        return is_carrier or (not is_platform and self._offers.relevance.is_own(delay.source))


def _moment_in(delay: Delay) -> int:
    return max(_QUICKEST_MS, _rounded(delay.from_ms))


def _rounded(duration_ms: int) -> int:
    return -(-duration_ms // 50) * 50


def _buttons(widgets: list[Widget], most: int) -> list[Widget]:
    """One row, and then those that likeliest take the screen away. Tabs mostly come last."""
    buttons = [each for each in widgets if each.view.clickable and each.view.enabled]
    rows = [each for each in buttons if any(around.is_list for around in each.ancestors())]
    in_rows = set(map(id, rows))
    others = [w for w in reversed(buttons) if id(w) not in in_rows and not w.is_field]
    others.sort(key=lambda each: sense_of(each.ref) not in ("retreats", "destroys"))
    return [*rows[-1:], *others[:most]]

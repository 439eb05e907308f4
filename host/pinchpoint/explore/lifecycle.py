"""What a phone does to an app, at the moments when the app has something to lose."""

from collections.abc import Iterator

from pinchpoint.devices import Input, Outcome
from pinchpoint.explore.actions import TAP, Action, Press, Send, Start, Touch, Type, Upset, Wait
from pinchpoint.explore.history import History, Step, Steps, without_detours
from pinchpoint.explore.labels import sense_of
from pinchpoint.explore.sequences import lost_a_row
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import Widget, find
from pinchpoint.gestures.kinds import Kind

_ROTATE, _DARK, _LEAVE, _RESTORE = Press("rotate"), Press("dark"), Press("leave"), Press("restore")
_BACK = Press("back")
_REFUSE, _TURN_WHEN_AWAY = Send(Input("refuse")), Send(Input("turn_when_away"))
_BACK_SWIPES = Send(Input("back_swipe_cancelled")), Send(Input("back_swipe"))
_MAX_STEPS_FROM_THE_START = 12


class Lifecycle:
    """A change is undone at once, since the ways through the app are known without it."""

    def __init__(self, start: Start) -> None:
        self._clear_data = Send(Input("clear_data", name=start.activity, intent=start.intent))
        self._seen: set[object] = set()

    def at_start(self, launch: Outcome, state: State) -> Iterator[Upset]:
        yield from self._refusals(launch, (), state)
        yield from self._first_starts(launch, History())

    def on_sight(self, state: State, widgets: list[Widget]) -> Iterator[Upset]:
        activity, top = state.screen.activity, state.lasting[-1].window
        if top.kind == "dialog" and self._is_first(activity, state.structure):
            # A dialog that comes back may have lost whoever listened to it.
            onward = [w for w in widgets if w.view.clickable and sense_of(w.ref) != "retreats"]
            answer = [Touch(each.ref, TAP) for each in onward[-1:]]
            yield Upset((_ROTATE, _ROTATE, *answer), "lifecycle")
            yield Upset((_RESTORE, *answer), "new process")
        elif top.kind == "activity" and self._is_first(activity):
            yield Upset((_RESTORE,), "new process")
            for key in (_DARK, Press("resize"), Press("font")):
                yield Upset((key, key), "lifecycle")
        elif top.kind == "activity" and self._is_first(activity, _panes_of(state)):
            yield Upset((_ROTATE, _ROTATE), "lifecycle")
            yield Upset((_RESTORE,), "new process")

    def after(self, steps: Steps, history: History) -> Iterator[tuple[State, Upset]]:
        """The move is made again first, as what it made is no part of any state."""
        acts = [each for each in steps if isinstance(each.performed.action, Touch | Type)]
        if not acts or (now := acts[-1].after) is None:
            return
        last, start = acts[-1], acts[0].before
        again = tuple(a for s in acts if isinstance(a := s.performed.action, Touch | Type))
        yield from ((start, each) for each in self._refusals(last.outcome, again, start))
        yield from ((now, each) for each in self._first_starts(last.outcome, history))
        yield from ((start, each) for each in self._turns_elsewhere(last, now, again))
        if last.outcome.follows_back_swipe and self._is_first(now.structure, _BACK_SWIPES):
            yield now, Upset(_BACK_SWIPES, "lifecycle")
        stake = self._stake_of(last, now)
        if stake is None or not self._is_first(start.screen.activity, stake):
            return
        yield start, Upset((*again, _ROTATE, _ROTATE), "lifecycle")
        yield start, Upset((*again, _LEAVE), "lifecycle")
        yield start, Upset((*again, _RESTORE), "new process")
        if stake[0] == "deleted":
            yield start, Upset((_ROTATE, _ROTATE, *again), "lifecycle")

    def instead_of(self, upset: Upset, steps: Steps) -> Iterator[tuple[State, Upset]]:
        """A screen that is locked upright is still made anew when dark mode begins."""
        turns = [each for each in steps if each.performed.action == _ROTATE]
        if turns and all(s.outcome.screen.width_px == s.before.screen.width_px for s in turns):
            actions = tuple(_DARK if each == _ROTATE else each for each in upset.steps)
            if upset.steps.count(_ROTATE) == 2:
                yield steps[0].before, Upset(actions, upset.family, upset.pause_ms)

    def _refusals(self, seen: Outcome, again: tuple[Action, ...], state: State) -> Iterator[Upset]:
        """For actions that have needed a permission."""
        if seen.permissions and self._is_first(state.screen.activity, seen.permissions):
            # A dialog may not come back with the process, so the actions are not sure to be made.
            yield Upset((_REFUSE, *again), "new process")

    def _first_starts(self, seen: Outcome, history: History) -> Iterator[Upset]:
        """The way to a first need of a permission, in an app that has yet to be given any."""
        if not seen.permissions or history.kept:
            return
        way = [each.action for each in without_detours(history)]
        actions = [each for each in way if isinstance(each, Touch | Type | Wait)]
        is_short = len(actions) == len(way) <= _MAX_STEPS_FROM_THE_START
        if is_short and self._is_first(self._clear_data, seen.permissions):
            yield Upset((self._clear_data, *actions), "new process")

    def _turns_elsewhere(
        self, step: Step, now: State, again: tuple[Action, ...]
    ) -> Iterator[Upset]:
        """A screen is made anew on the way back to it, just before it gets its result."""
        left, opened = step.before.screen.activity, now.screen.activity
        if step.outcome.asked_other_app and self._is_first(left, again[-1]):
            yield Upset((_TURN_WHEN_AWAY, *again, _ROTATE), "lifecycle")
        elif left != opened and self._is_first(left, opened):
            yield Upset((*again, _ROTATE, _BACK, _ROTATE), "lifecycle")

    def _stake_of(self, step: Step, now: State) -> tuple[str, object] | None:
        """What the step has left the app to lose, and where."""
        action = step.performed.action
        assert isinstance(action, Touch | Type)
        if isinstance(action, Type):
            return "typed", step.before.structure
        if sense_of(action.view) == "destroys" or lost_a_row(step):
            return "deleted", action.view.label
        if now.top_window != step.before.top_window:
            return None
        place = action.view.class_name, action.gesture.kind
        if _choices_in(now) != _choices_in(step.before) and action.gesture.kind is not Kind.SCROLL:
            return "chosen", place
        widget = find(action.view, step.before.widgets)
        if widget is None or action.gesture.kind in (Kind.CLICK, Kind.LONG_CLICK):
            return None
        scrolls = widget.view.scrolls_vertically or widget.view.scrolls_horizontally
        is_canvas = bool(widget.touch_code and widget.parent) and not (scrolls or widget.is_list)
        return ("drawn", action.view.class_name) if is_canvas else None

    def _is_first(self, *name: object) -> bool:
        is_first = name not in self._seen
        self._seen.add(name)
        return is_first


def _choices_in(state: State) -> set[object]:
    return {each.ref for each in state.lasting if each.view.checked or each.view.selected}


def _panes_of(state: State) -> frozenset[str]:
    """Tells the pages of one activity apart, by the ids of what fills much of the window."""
    whole = state.lasting[0].view.bounds.area
    large = (each.view for each in state.lasting if 2 * each.view.bounds.area > whole)
    return frozenset(each.resource_id or each.class_name for each in large)

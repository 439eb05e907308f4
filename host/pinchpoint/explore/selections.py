"""Selections that are taken apart again, or that outlast what was selected."""

from collections import defaultdict
from collections.abc import Iterator

from pinchpoint.explore.actions import TAP, Action, Ordeal, Press, Touch, Upset
from pinchpoint.explore.history import History, Step
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import ViewRef, find
from pinchpoint.gestures import Gesture
from pinchpoint.gestures.kinds import Kind

_ROWS = 3
_MAX_STEPS_SINCE_THE_HOLD = 3
_ROTATE = Press("rotate")


class Selections:
    def __init__(self, offers: Offers) -> None:
        self._offers = offers
        self._seen: set[object] = set()

    def on_sight(self, state: State) -> Iterator[Ordeal]:
        """Several rows are ticked, and then unticked. Once for each kind of box in an activity."""
        groups: dict[object, list[ViewRef]] = defaultdict(list)
        for each in self._offers.allowed_on_top(state):
            view = each.view
            is_box = view.checkable and view.clickable and not view.checked
            if is_box and any(around.is_list for around in each.ancestors()):
                groups[state.screen.activity, view.class_name, view.resource_id].append(each.ref)
        for name, boxes in groups.items():
            if len(boxes) >= _ROWS and name not in self._seen:
                self._seen.add(name)
                yield Ordeal(tuple(Touch(each, TAP) for each in boxes[:_ROWS] * 2))

    def after(self, history: History) -> Iterator[tuple[State, Ordeal]]:
        """A row was held, and a button for the selection pressed. Now its page goes in between."""
        steps = [
            s for s in history[-_MAX_STEPS_SINCE_THE_HOLD:] if isinstance(s.performed.action, Touch)
        ]
        at = next((n for n in reversed(range(len(steps) - 1)) if _begins_selection(steps[n])), None)
        if at is None or (selected := steps[at].after) is None or (now := steps[-1].after) is None:
            return
        hold, *use = (a for s in steps[at:] if isinstance(a := s.performed.action, Touch))
        start, name = steps[at].before, (selected.screen.activity, hold.view.resource_id, use[-1])
        is_button = all(each.gesture == TAP for each in use) and not find(
            use[-1].view, start.widgets
        )
        if is_button and now.on_top[0].window.kind != "popup" and name not in self._seen:
            self._seen.add(name)
            for swipes in self._ways_off_the_page(selected):
                yield start, Ordeal((hold, *swipes, *use))
            yield start, Upset((hold, _ROTATE, _ROTATE, *use), "lifecycle")

    def _ways_off_the_page(self, state: State) -> Iterator[tuple[Action, ...]]:
        """A pager keeps the neighbours of its page, so it takes two swipes."""
        whole = state.lasting[0].view.bounds.area
        for each in self._offers.allowed_on_top(state):
            if each.view.scrolls_horizontally and 2 * each.view.bounds.area > whole:
                for way in ("left", "right"):
                    yield (Touch(each.ref, Gesture(Kind.FLING, way)),) * 2


def _begins_selection(step: Step) -> bool:
    action, before, after = step.performed.action, step.before, step.after
    is_hold = isinstance(action, Touch) and action.gesture == Gesture(Kind.LONG_CLICK)
    if not is_hold or after is None:
        return False
    return after.top_window == before.top_window and after.structure != before.structure

"""The ways between screens, and a route from the start to each."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pinchpoint.explore import Press, Send, Touch, Type
from pinchpoint.gestures.kinds import Kind
from pinchpoint.runs.records import StepRecord

Way = list[StepRecord]
"""The step that changed the screen, after any that filled in the same form."""
Ways = dict[str, dict[str, Way]]
"""By state, the plainest way to each other state."""


def ways_of(steps: Sequence[StepRecord]) -> Ways:
    ways: Ways = defaultdict(dict)
    typed: Way = []
    for step in steps:
        is_typing = isinstance(step.action, Type)
        way = [*(each for each in typed if is_typing and each.state == step.state), step]
        typed = way if is_typing else []
        if step.next_state not in (None, step.state):
            known = ways[step.state].setdefault(step.next_state, way)
            ways[step.state][step.next_state] = min(known, way, key=_awkwardness)
    return ways


def is_back(way: Way) -> bool:
    return way[-1].action == Press("back")


def ways_in(states: Iterable[str], ways: Ways) -> dict[str, Way | None]:
    """For each state, the end of a shortest route to it that does without Back if it can.

    A route takes an intent only if the screens show no way.
    """
    any_way: dict[str, Way] = {}
    chosen: dict[str, Way | None] = {}
    for root in states:
        if root not in chosen:
            chosen[root] = any_way.get(root)
            queue, leaps = deque([root]), deque[tuple[str, Way]]()
            while queue:
                for state, way in ways[queue.popleft()].items():
                    any_way.setdefault(state, way)
                    if _is_leap(way):
                        leaps.append((state, way))
                    elif state not in chosen and not is_back(way):
                        chosen[state] = way
                        queue.append(state)
                while leaps and not queue:
                    state, way = leaps.popleft()
                    if state not in chosen:
                        # It works from any screen, so the way to where it was sent is left out.
                        chosen[state] = [replace(way[-1], state=root)]
                        queue.append(state)
    return chosen


def _is_leap(way: Way) -> bool:
    action = way[-1].action
    return isinstance(action, Send) and action.is_leap


def _awkwardness(way: Way) -> tuple[bool, ...]:
    action = way[-1].action
    gesture = action.gesture if isinstance(action, Touch) else None
    is_tap = gesture is not None and gesture.kind is Kind.CLICK
    return is_back(way), _is_leap(way), gesture is not None and gesture.is_hard, not is_tap

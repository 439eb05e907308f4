"""The screens that only one of the runs reached."""

from collections.abc import Iterator

from pinchpoint.comparison.records import ScreenChange, Screens
from pinchpoint.comparison.sides import Side
from pinchpoint.explore import Touch, Type
from pinchpoint.explore.widgets import steady
from pinchpoint.report.text import simple_name
from pinchpoint.report.titles import titles
from pinchpoint.runs.records import ScreenRecord

# The share of their names that two states have in common, if they are one screen with other data.
_ALIKE = 0.5


def screen_changes(old: Side, new: Side) -> Screens:
    gained = [
        ScreenChange(activity, title, _why_missed(activity, old))
        for activity, title, _ in _only_in(new, old)
    ]
    lost = []
    for activity, title, states in _only_in(old, new):
        why = None if old.tested_the_same(new) else _why_shut(activity, states, old, new)
        lost.append(ScreenChange(activity, title, why or _why_missed(activity, new), bool(why)))
    return Screens(gained, sorted(lost, key=lambda each: not each.worse))


def _only_in(one: Side, other: Side) -> Iterator[tuple[str, str, set[str]]]:
    """Each screen's activity, title and states. An activity that the other missed is one."""
    records = one.run.screens
    activities = {state: each.activity for state, each in records.items()}
    activities |= {s.next_state: s.next_activity or "" for s in one.run.steps if s.next_state}
    shared = set(other.summary.activities.visited)
    for activity in one.summary.activities.visited:
        if activity not in shared:
            states = {state for state, each in activities.items() if each == activity}
            yield activity, simple_name(activity), states
    if not other.run.screens:
        return
    parents = {s.next_state or "": s.state for s in reversed(one.run.steps)}
    names = titles(activities, parents, records)
    theirs = list(map(_Looks, other.run.screens.values()))
    screens: dict[_Looks, set[str]] = {}
    for state, record in records.items():
        looks = _Looks(record)
        is_own = record.activity in shared and state not in other.run.screens
        if is_own and not any(map(looks.is_like, theirs)):
            screens.setdefault(next(filter(looks.is_like, screens), looks), set()).add(state)
    for looks, states in screens.items():
        yield looks.record.activity, names[looks.record.state], states


class _Looks:
    def __init__(self, record: ScreenRecord) -> None:
        self.record = record
        self._names = {each.view.resource_id for each in record.widgets} - {""}
        self._names |= {steady(text) for _, text in record.texts}

    def is_like(self, other: "_Looks") -> bool:
        if (self.record.activity, self.record.window) != (
            other.record.activity,
            other.record.window,
        ):
            return False
        return len(self._names & other._names) >= _ALIKE * len(self._names | other._names)


def _why_missed(activity: str, side: Side) -> str:
    if side.declared_activities and activity not in side.declared_activities:
        return f"the {side.which} build lacks this activity"
    return f"the {side.which} run did not get there"


def _why_shut(activity: str, states: set[str], old: Side, new: Side) -> str | None:
    """If the new build, and not chance, has kept the new run out."""
    if activity not in new.declared_activities:
        return None
    # Where a form's button leads depends on what was typed.
    forms = {s.state for s in (*old.run.steps, *new.run.steps) if isinstance(s.action, Type)}
    for door in old.run.steps:
        is_plain = isinstance(door.action, Touch) and not door.action.gesture.is_hard
        if is_plain and door.next_state in states and door.state not in states | forms:
            always_opened = all(each.next_state in states for each in old.took_in_state(door))
            tries = new.took_in_state(door)
            if always_opened and tries and all(each.next_state == each.state for each in tries):
                return "the gesture that opened it now leaves the screen as it is"
    if activity not in new.summary.activities.visited and new.ran_out_as(old):
        return "the new run tried all that it could reach, and found no way there"
    return None

"""The gestures that a view took in only one of the runs."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pinchpoint.comparison.records import GestureChange, Gestures
from pinchpoint.comparison.sides import Side, view_name
from pinchpoint.explore import Touch, ViewRef
from pinchpoint.gestures.kinds import Kind
from pinchpoint.runs.layouts import MAX_WIDGETS
from pinchpoint.runs.records import StepRecord

# Every screen that is gained or lost has some of these, so they are listed only with evidence.
_EVERYDAY = (Kind.CLICK, Kind.LONG_CLICK, Kind.SCROLL, Kind.FLING)


class _Use(NamedTuple):
    activity: str
    view: str
    kind: Kind


class _Uses:
    def __init__(self, side: Side) -> None:
        self.side = side
        self.views: dict[tuple[str, str], ViewRef] = {}
        self.offered: set[_Use] = set()
        self.answered: dict[_Use, list[StepRecord]] = defaultdict(list)
        """The steps in which the gesture's own callback ran."""
        for record in side.run.screens.values():
            for widget in record.widgets:
                name = self._named(record.activity, widget.view)
                kinds = widget.inferred + widget.found
                self.offered.update(_Use(record.activity, name, each) for each in kinds)
        for step in side.run.steps:
            if isinstance(step.action, Touch) and _is_answered(step):
                name = self._named(step.activity, step.action.view)
                self.answered[_Use(step.activity, name, step.action.gesture.kind)].append(step)

    def _named(self, activity: str, view: ViewRef) -> str:
        self.views.setdefault((activity, name := view_name(view)), view)
        return name


def gesture_changes(old: Side, new: Side) -> Gestures:
    earlier, later = _Uses(old), _Uses(new)
    lost = sorted(_only_in(earlier, later), key=lambda each: not each.worse)
    return Gestures(list(_only_in(later, earlier)), lost)


def _only_in(one: _Uses, other: _Uses) -> Iterator[GestureChange]:
    is_comparable = bool(other.side.run.screens)
    may_differ = not one.side.tested_the_same(other.side)
    for use in sorted({*(one.offered if is_comparable else ()), *one.answered}):
        if use in other.answered:
            continue
        why = _why_not_taken(use, one, other) if may_differ else None
        if why or not (use in other.offered or use.kind in _EVERYDAY):
            view = one.views[use.activity, use.view]
            yield GestureChange(
                *(use.activity, str(ViewRef(view.class_name, view.resource_id, view.label))),
                gesture=use.kind.value,
                why=why or f"the {other.side.which} run did not see it handled",
                worse=bool(why) and one.side.which == "old",
            )


def _why_not_taken(use: _Use, one: _Uses, other: _Uses) -> str | None:
    """If the other build, and not chance, is why the view did not take the gesture there."""
    which = other.side.which
    for step in one.answered.get(use, ()):
        tries = other.side.took_in_state(step)
        is_reliable = all(map(_is_answered, one.side.took_in_state(step)))
        if tries and is_reliable and other.side.hears_handlers and _all_went_by(tries):
            return f"in the {which} build, the same gesture on the same screen reaches no handler"
        mine, theirs = (each.side.run.screens.get(step.state) for each in (one, other))
        if mine and theirs and len(theirs.widgets) < MAX_WIDGETS and use not in other.offered:
            is_inferred = any(
                view_name(each.view) == use.view and use.kind in each.inferred
                for each in mine.widgets
            )
            if is_inferred and use.kind not in (Kind.SCROLL, Kind.FLING):  # They need enough rows.
                return f"the {which} build has the same screen, with no handler for it"
    return None


def _is_answered(step: StepRecord) -> bool:
    action = step.action
    if not isinstance(action, Touch) or action.gesture.is_hard:
        return False
    return any(each.kind is action.gesture.kind for each in step.hits)


def _all_went_by(tries: list[StepRecord]) -> bool:
    """With no answer and no effect. A handler of another sort may have taken its place."""
    return not any(_is_answered(s) or s.failure or s.next_state != s.state for s in tries)

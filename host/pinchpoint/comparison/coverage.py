"""How much of the app's own code each run covered. It depends on luck, so it decides nothing."""

from pinchpoint.comparison.records import AtEqualSteps, ClassChange, CoverageChange
from pinchpoint.comparison.sides import Side
from pinchpoint.findings.lasting import RENAMED, lasting_class
from pinchpoint.runs.records import Count


def coverage_change(old: Side, new: Side) -> CoverageChange:
    before, after = old.summary.coverage.instruction, new.summary.coverage.instruction
    return CoverageChange(before, after, _at_equal_steps(old, new), _classes(old, new))


def _at_equal_steps(old: Side, new: Side) -> AtEqualSteps | None:
    steps, longer = sorted(len(each.run.steps) for each in (old, new))
    if steps in (0, longer):
        return None
    before, after = _covered_after(steps, old), _covered_after(steps, new)
    return AtEqualSteps(steps, before, after) if before and after else None


def _covered_after(steps: int, side: Side) -> Count | None:
    whole, so_far = side.summary.coverage.instruction, side.run.steps[steps - 1].coverage
    return Count(so_far.get("instruction", 0), whole.total) if whole and so_far else None


def _classes(old: Side, new: Side) -> list[ClassChange]:
    """The greatest change comes first. A made-up name means another class in the next build."""
    if not (old.classes and new.classes):
        return []
    changes = [
        ClassChange(name, old.classes.get(name), new.classes.get(name))
        for name in sorted(old.classes | new.classes)
        if old.has_same_build(new) or lasting_class(name) != RENAMED
    ]
    return sorted((each for each in changes if each.old != each.new), key=lambda c: -abs(gain(c)))


def gain(change: ClassChange) -> int:
    old, new = (each.covered if each else 0 for each in (change.old, change.new))
    return new - old

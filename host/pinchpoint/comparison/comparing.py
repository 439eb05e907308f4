"""Puts a comparison together, and gives its verdict."""

from collections.abc import Sequence

from pinchpoint.comparison.coverage import coverage_change
from pinchpoint.comparison.faults import fault_changes
from pinchpoint.comparison.gestures import gesture_changes
from pinchpoint.comparison.records import Comparison, FaultChange
from pinchpoint.comparison.retrials import Retrials
from pinchpoint.comparison.screens import screen_changes
from pinchpoint.comparison.sides import Side
from pinchpoint.errors import InputError
from pinchpoint.options.declaration import flag_name
from pinchpoint.oracles.glitches import GLITCH
from pinchpoint.runs.summary import counted, stopped_because


def compare_runs(old: Side, new: Side, retrials: Retrials, fail_on: str) -> Comparison:
    if old.summary.package != new.summary.package:
        raise InputError(
            f"{old.run.path} is a run of {old.summary.package}, and {new.run.path} of "
            f"{new.summary.package}; give two runs of one app"
        )
    retrials.check_named(old)
    retrials.check_named(new)
    faults = fault_changes(old, new, retrials, fail_on)
    findings = [each for each in faults if each.kind != GLITCH]
    glitches = [each for each in faults if each.kind == GLITCH]
    screens, gestures = screen_changes(old, new), gesture_changes(old, new)
    worse = [
        f"The new build has {counted(number, *nouns)} that the old one has not."
        for changes, *nouns in ((findings, "finding"), (glitches, "glitch", "glitches"))
        if (number := sum(each.worse for each in changes))
    ] + [
        f"The new build has lost {counted(number, noun)}."
        for noun, lost in (("screen", screens.lost), ("gesture", gestures.lost))
        if (number := sum(each.worse for each in lost))
    ]
    doubts = _doubts(old, new, findings)
    return Comparison(
        verdict="worse" if worse else "incomplete" if doubts else "not_worse",
        verdict_reasons=worse + doubts,
        notes=_notes(old, new, faults) + retrials.notes,
        package=new.summary.package,
        same_build=old.has_same_build(new),
        old=old.facts,
        new=new.facts,
        findings=findings,
        glitches=glitches,
        screens=screens,
        gestures=gestures,
        coverage=coverage_change(old, new),
    )


def _doubts(old: Side, new: Side, findings: Sequence[FaultChange]) -> list[str]:
    """What leaves the new run incomplete, unless the old build shares it."""
    if new.is_cut_short:
        why = stopped_because(new.summary.stop_reason, "")
        return [f"The new run stopped because {why}. Run it again."]
    if not new.has_touched:
        return ["No touch reached the app in the new run, so none of it was tested."]
    if old.tested_the_same(new):
        return []
    unsure = sum(each.change == "new" and not (each.worse or each.known) for each in findings)
    dead_ends = sum(old.retraced(new, each) for each in _dead_ends(new) - _dead_ends(old))
    return [
        *[f"The new run has {counted(unsure, 'new finding')} that no replay has confirmed."]
        * bool(unsure),
        *[
            f"The new run has {counted(dead_ends, 'limitation or exit', 'limitations or exits')} "
            "where the old run went "
            "on, so what lies beyond is untested. Its report says more."
        ]
        * bool(dead_ends),
    ]


def _dead_ends(side: Side) -> set[str]:
    """Their folders. Those of the old run count even if it accepted them."""
    summary, is_old = side.summary, side.which == "old"
    return {
        *(f"limitations/{each.id}" for each in summary.limitations if is_old or not each.known),
        *(f"exits/{e.id}" for e in summary.exits if is_old or not (e.known or e.orderly)),
    }


def _notes(old: Side, new: Side, faults: Sequence[FaultChange]) -> list[str]:
    notes = []
    if old.tested_the_same(new):
        notes.append("Both runs tested the same build, so only chance and their budgets differ.")
    if keys := [key for key, value in new.conditions.items() if value != old.conditions[key]]:
        notes.append(f"The runs differ in {' and '.join(map(flag_name, keys))}.")
    if old.summary.strategy != new.summary.strategy:
        notes.append("The runs had different strategies.")
    if old.is_cut_short or not old.has_touched:
        notes.append("The old run was cut short or tested nothing, so it is little to go by.")
    if unplaced := sum(each.change == "first_seen" for each in faults):
        notes.append(
            f"The new run met {counted(unplaced, 'fault')} that the old build may have too. "
            "That is not called worse, but deserves a look."
        )
    return notes

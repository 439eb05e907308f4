"""One of the two runs: what it ran on, and what it did there."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import msgspec

from pinchpoint.comparison.records import RunFacts, Which
from pinchpoint.errors import InputError
from pinchpoint.explore import Action, BlindTouch, Performed, Touch, Type, ViewRef, Wait
from pinchpoint.explore.widgets import steady
from pinchpoint.findings.lasting import lasting_class
from pinchpoint.options import Desktop
from pinchpoint.oracles.controlled import TAP
from pinchpoint.report.coverage import class_counts
from pinchpoint.runs.reading import StoredRun
from pinchpoint.runs.records import Count, FindingRecord, StepRecord

Deed = tuple[object, ...]
"""A step in terms that outlast a build."""

_CUT_SHORT = ("error", "killed", "interrupted")
_START = ("activity", "link", "extra")


class Side:
    def __init__(self, which: Which, folder: Path) -> None:
        self.which = which
        self.run = StoredRun(folder)
        self.summary = self.run.summary

    @property
    def facts(self) -> RunFacts:
        summary = self.summary
        return RunFacts(
            *(str(self.run.path), summary.app_sha256, summary.strategy, summary.seed),
            *(summary.steps, summary.stop_reason, summary.verdict),
        )

    @cached_property
    def conditions(self) -> dict[str, object]:
        """The desktop's options, but for paths, which say nothing of what lay there."""
        stored = self.summary.options
        given = {
            key: stored[key]
            for key, each in Desktop.declared().items()
            if key in stored and not each.flag.is_path
        }
        try:
            flat = Desktop.from_flat(given).to_flat()
        except msgspec.ValidationError as error:
            raise InputError(f"{self.run.path} has bad options ({error}); restore them") from error
        return {key: flat[key] for key in flat if not Desktop.declared()[key].flag.is_path}

    @property
    def is_cut_short(self) -> bool:
        return self.summary.stop_reason in _CUT_SHORT

    @property
    def has_touched(self) -> bool:
        summary = self.summary
        return bool(sum(summary.gestures.values()) if summary.touches is None else summary.touches)

    @property
    def declared_activities(self) -> set[str]:
        return {*self.summary.activities.visited, *self.summary.activities.not_reached}

    @cached_property
    def classes(self) -> dict[str, Count]:
        """The instructions of each class of the app's own, with those nested in it."""
        rows = class_counts(self.run)
        return {name: Count(*row[:2]) for name, row in rows.items()}

    @property
    def hears_handlers(self) -> bool:
        return self.summary.hooks not in ("", "off") and not self.summary.dropped_hits

    def has_same_build(self, other: "Side") -> bool:
        return self.summary.app_sha256 == other.summary.app_sha256 != ""

    def tested_the_same(self, other: "Side") -> bool:
        return self.has_same_build(other) and self.conditions == other.conditions

    def ran_out_as(self, other: "Side") -> bool:
        """Whether it went about it as the other did, until it had nothing left to try."""
        mine, theirs = self.summary, other.summary
        return (
            mine.stop_reason == "exhausted"
            and mine.verdict == "passed"
            and (mine.strategy, mine.seed) == (theirs.strategy, theirs.seed)
            and mine.strategy != "script"
            and all(
                (mine.options.get(k) or None) == (theirs.options.get(k) or None) for k in _START
            )
        )

    def looked_for(self, fault: FindingRecord) -> bool:
        """Whether it would have reported the fault, had it met it."""
        summary = self.summary
        if not fault.is_glitch:
            return True
        if fault.is_rule:
            return any(each.name == fault.check and each.checks for each in summary.rules)
        if fault.needs_plugin:
            return bool(summary.options.get("plugin"))
        # Runs that counted no touches are older than the built-in checks.
        has_checks = summary.touches is not None and summary.options.get("rules") != "paper"
        return has_checks and not any(
            each.is_untried and each.check == fault.check for each in summary.glitches
        )

    def retraced(self, other: "Side", folder: str) -> bool:
        """Whether this run took the steps that brought about the other's fault in `folder`."""
        replay, fault_id = other.run.replay_in(folder), folder.rpartition("/")[2]
        way = [each for each in replay.steps if not _is_wait(each)] if replay else []
        if replay is not None and not way:
            return replay.activity in self.summary.activities.visited
        ending = [each for each in way[-2:] if each.activity == way[-1].activity]
        if ending and self._took(ending):
            return True
        only_navigates = bool(way) and all(map(_is_tap, way[:-1]))
        for steps in other._by_job.values():
            for at, step in enumerate(steps):
                if step.finding == fault_id and (
                    self._took(steps[max(at - 1, 0) : at + 1])
                    or (only_navigates and self.took_in_state(step))
                ):
                    return True
        return False

    def took_in_state(self, step: StepRecord) -> list[StepRecord]:
        """This run's steps with the same action, in the very same state."""
        return self._by_state.get((step.state, step.action), [])

    def _took(self, steps: Sequence[StepRecord | Performed]) -> bool:
        """One step, or two in a row."""
        return tuple(map(deed_of, steps)) in self._sequences

    @cached_property
    def _by_job(self) -> dict[int, list[StepRecord]]:
        steps = defaultdict(list)
        for step in self.run.steps:
            if not _is_wait(step):
                steps[step.job].append(step)
        return steps

    @cached_property
    def _sequences(self) -> set[tuple[Deed, ...]]:
        jobs = [list(map(deed_of, steps)) for steps in self._by_job.values()]
        singles: set[tuple[Deed, ...]] = {(deed,) for deeds in jobs for deed in deeds}
        return singles.union(*map(pairwise, jobs))

    @cached_property
    def _by_state(self) -> dict[tuple[str, Action | BlindTouch], list[StepRecord]]:
        steps = defaultdict(list)
        for step in self.run.steps:
            steps[step.state, step.action].append(step)
        return steps


def deed_of(step: StepRecord | Performed) -> Deed:
    match step.action:
        case Touch(view, gesture, other):
            return step.activity, gesture, *(_place(each) for each in (view, other) if each)
        case Type(view, value, submit):
            return step.activity, value, submit, _place(view)
        case BlindTouch():
            return (id(step),)  # Its place was chance, so no other step is the same.
    return step.activity, step.action


def view_name(view: ViewRef) -> str:
    """The same in the next build, and for all the rows of a list that have an id."""
    if view.resource_id:
        return f"#{view.resource_id}"
    label = f' "{steady(view.label)}"' * bool(view.label)
    return lasting_class(view.class_name).rpartition(".")[2] + label


def _place(view: ViewRef) -> tuple[str, str, int]:
    return view_name(view), steady(view.label), view.nth


def _is_wait(step: StepRecord | Performed) -> bool:
    return isinstance(step.action, Wait)


def _is_tap(step: Performed) -> bool:
    return isinstance(step.action, Touch) and step.action.gesture == TAP

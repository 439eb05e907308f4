"""What has become of each finding and glitch. Only evidence makes one new, or mended."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pinchpoint.comparison.pairing import pair_up
from pinchpoint.comparison.records import Change, FaultChange, Which
from pinchpoint.comparison.retrials import Retrial, Retrials
from pinchpoint.comparison.sides import Side
from pinchpoint.findings.lasting import lasting_class
from pinchpoint.runs.records import FindingRecord

_ORDER: tuple[Change, ...] = ("new", "first_seen", "mended", "not_retested", "still_there")


class _Standing(NamedTuple):
    change: Change
    why: str


def fault_changes(old: Side, new: Side, retrials: Retrials, fail_on: str) -> list[FaultChange]:
    pairs = pair_up(_faults(old), _faults(new), same_build=old.has_same_build(new))
    in_both = _Standing("still_there", "both runs met it")
    changes = [
        replace(_change(later, new, in_both), old_id=earlier.id, seen_in=["old", "new"])
        for earlier, later in pairs
    ]
    gone = [each for each in _faults(old) if all(each is not earlier for earlier, _ in pairs)]
    come = [each for each in _faults(new) if all(each is not later for _, later in pairs)]
    if old.tested_the_same(new):
        for side, other, faults in ((old, new, gone), (new, old, come)):
            missed = _Standing("still_there", f"the {other.which} run missed it in the same build")
            changes += [_change(each, side, missed) for each in faults]
    else:
        for fault, retrial in _retried(gone, old, new, retrials):
            changes.append(_change(fault, old, _standing_of_gone(fault, retrial, old, new)))
        for fault, retrial in _retried(come, new, old, retrials):
            standing = _standing_of_come(fault, retrial, old, new)
            is_worse = standing.change == "new" and fault.fails(fail_on)
            changes.append(replace(_change(fault, new, standing), worse=is_worse))
    return sorted(changes, key=lambda each: (_ORDER.index(each.change), not each.worse))


def _faults(side: Side) -> list[FindingRecord]:
    return [each for each in side.summary.findings + side.summary.glitches if not each.is_untried]


def _retried(
    faults: Sequence[FindingRecord], own: Side, other: Side, retrials: Retrials
) -> list[tuple[FindingRecord, Retrial | None]]:
    """That a fault does not recur elsewhere tells something only if it recurs at home."""
    elsewhere = retrials.play(faults, own, other)
    unsure = [f for f in faults if f.status != "confirmed" and elsewhere.get(f.id) != "recurred"]
    at_home = retrials.play([each for each in unsure if each.status != "flaky"], own, own)
    retried: list[tuple[FindingRecord, Retrial | None]] = []
    for fault in faults:
        if at_home.get(fault.id) == "recurred":
            retried.append((replace(fault, status="confirmed"), elsewhere.get(fault.id)))
        else:
            retried.append((fault, None if fault in unsure else elsewhere.get(fault.id)))
    return retried


def _standing_of_come(
    fault: FindingRecord, retrial: Retrial | None, old: Side, new: Side
) -> _Standing:
    if retrial == "recurred":
        return _Standing("still_there", "the old run missed it, but it replays on the old build")
    if retrial == "survived":
        return _Standing("new", "its replay goes well on the old build")
    if retrial == "failed otherwise":
        return _Standing("new", "its replay ends in another failure on the old build")
    if retrial == "blocked":
        return _Standing("new", "the old build lacks the way to it")
    replay = new.run.replay_in(fault.folder)
    activities = {each.activity for each in replay.steps[-1:]} if replay else set()
    if old.declared_activities and activities & (new.declared_activities - old.declared_activities):
        return _Standing("new", "the old build lacks its activity")
    if _is_in_new_class(fault, old, new):
        return _Standing("new", "the old build lacks the class at fault")
    if not old.looked_for(fault):
        return _Standing("first_seen", "the old run did not check for it")
    if old.retraced(new, fault.folder):
        return _Standing("new", "the old run took the same steps, and did not meet it")
    if old.ran_out_as(new):
        return _Standing("new", "the old run tried all that it could reach, and passed")
    return _Standing("first_seen", "the old run never took its steps")


def _standing_of_gone(
    fault: FindingRecord, retrial: Retrial | None, old: Side, new: Side
) -> _Standing:
    if retrial == "recurred":
        return _Standing("still_there", "the new run missed it, but it replays on the new build")
    if retrial == "survived":
        return _Standing("mended", "its replay goes well on the new build")
    if retrial == "blocked":
        return _Standing("not_retested", "the new build lacks a view that its replay needs")
    steps_that_fail = {each.last_step for each in new.summary.findings}
    if retrial == "failed otherwise" or fault.last_step in steps_that_fail:
        return _Standing("not_retested", "another failure now comes first")
    if fault.status != "confirmed":
        return _Standing("not_retested", "it did not recur every time in the old build either")
    if not new.looked_for(fault):
        return _Standing("not_retested", "the new run did not check for it")
    if fault.is_rule:
        return _Standing("not_retested", "only a replay would check it after the same steps")
    if new.retraced(old, fault.folder):
        return _Standing("mended", "the new run took the same steps, and they went well")
    return _Standing("not_retested", "the new run never took its steps")


def _is_in_new_class(fault: FindingRecord, old: Side, new: Side) -> bool:
    name = fault.place.rpartition(".")[0].partition("$")[0]
    if fault.is_glitch or lasting_class(name) != name or not old.classes:
        return False
    return name in new.classes and name not in old.classes


def _change(fault: FindingRecord, side: Side, standing: _Standing) -> FaultChange:
    seen_in: list[Which] = [side.which]
    return FaultChange(
        id=fault.id,
        old_id=fault.id if side.which == "old" else None,
        change=standing.change,
        worse=False,
        why=standing.why,
        seen_in=seen_in,
        kind=fault.kind,
        rule=fault.is_rule,
        title=fault.wording.title,
        place=fault.short_place,
        message=fault.message,
        status=fault.status,
        known=fault.known,
        last_step=fault.last_step,
        folder=str(side.run.path / fault.folder),
    )

"""Whether a run passed. The exit code, the terminal and both reports all tell this one result."""

from msgspec.structs import replace

from pinchpoint.findings.limitations import DEVICE_FAILURE, remedy_for
from pinchpoint.options.strategies import SCRIPT, strategy_named
from pinchpoint.runs.records import ExitRecord, FindingRecord, LimitationRecord, Summary, Verdict

_CUT_SHORT = {
    "interrupted": "The run was interrupted, so part of its budget went unused. Run it again.",
    "killed": "The run was killed before it could confirm anything. Run it again.",
    "error": "Pinchpoint itself failed. Run it again, and report the error if it recurs.",
}


def judged(summary: Summary) -> Summary:
    """With its verdict. A failed run's reasons go on to say what else went untested."""
    failures = [_failed(each) for each in summary.failing]
    gaps = _untested(summary)
    verdict: Verdict = "failed" if failures else "incomplete" if gaps else "passed"
    return replace(summary, verdict=verdict, verdict_reasons=failures + gaps)


def _untested(summary: Summary) -> list[str]:
    serious = summary.findings + [each for each in summary.glitches if each.is_rule]
    unsure = [f for f in serious if not f.known and not f.fails(summary.fail_on)]
    deaths = [
        *(_limited(each) for each in summary.limitations if not each.known),
        *map(_unconfirmed, unsure),
        *(_exited(each) for each in summary.exits if not each.known and not each.orderly),
    ]
    if summary.error:
        return [_sentence(summary.error), *deaths]
    if summary.stop_reason in _CUT_SHORT:
        return [_CUT_SHORT[summary.stop_reason], *deaths]
    touches = sum(summary.gestures.values()) if summary.touches is None else summary.touches
    return deaths if touches else [*deaths, _never_got_going(summary)]


def _never_got_going(summary: Summary) -> str:
    if not summary.states:
        why = "it ended as it started. Mend that first"
    elif strategy_named(summary.strategy).is_blind:
        why = "Monkey sent none. Give it more events, or a mix with --pct-touch"
    elif summary.stop_reason in ("time", "steps"):
        why = "the budget ran out first. Give a larger --time or --max-steps"
    elif strategy_named(summary.strategy) is SCRIPT:
        why = "the script performed no gesture. Add one"
    else:
        screens = " and ".join(map(_simple, summary.activities.visited[:2]))
        why = (
            f"{screens} showed nothing to touch. If it waits for a server or for data, give "
            "--allow-network or --data; or start elsewhere with --activity"
        )
    return f"No touch reached the app, so none of it was tested: {why}."


def _failed(finding: FindingRecord) -> str:
    return (
        f"{_fault(finding)} is {finding.status}. Mend it, or accept {finding.folder} with --known."
    )


def _unconfirmed(finding: FindingRecord) -> str:
    doubt = (
        "recurred in only some replays, so it may depend on timing. Read its "
        + ("steps" if finding.is_rule else "stack")
        if finding.status == "flaky"
        else "was seen but not confirmed, so it may be real. Give a longer --triage-time"
    )
    return f"{_fault(finding)} {doubt}, or accept {finding.folder} with --known."


def _limited(limitation: LimitationRecord) -> str:
    where = _simple(limitation.activity or "The app")
    cause = limitation.explanation + f" ({limitation.detail})" * bool(limitation.detail)
    times = f" {limitation.occurrences} times" * (limitation.occurrences > 1)
    if limitation.rule == DEVICE_FAILURE:
        what = f"The device failed{times}, and what the app did then is unknown: {cause}"
    elif limitation.ended_app:
        what = f"{where} was ended{times} because {cause}, so what lies beyond is untested"
    else:
        what = f"The run stayed in {where} and {cause}, so the rest of the app is untested"
    accept = f", or accept limitations/{limitation.id} with --known" * bool(limitation.id)
    return f"{what}. {_sentence(remedy_for(limitation.rule) + accept)}"


def _exited(ending: ExitRecord) -> str:
    how = "" if ending.status is None else f" with status {ending.status}"
    when = f"after {ending.last_step}" if ending.last_step else "as it started"
    return (
        f"The app's process ended{how} in {_simple(ending.activity)} {when}, and gave no reason, "
        f"so what lies beyond is untested. If it meant to, accept exits/{ending.id} with --known."
    )


def _fault(finding: FindingRecord) -> str:
    return finding.wording.subject + f" in {finding.short_place}" * bool(finding.short_place)


def _simple(class_name: str) -> str:
    return class_name.rpartition(".")[2]


def _sentence(text: str) -> str:
    """An error may begin with a name, whose case matters."""
    first = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first.isalpha() else text).rstrip(".") + "."

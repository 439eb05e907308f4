"""Turns what a run has found into the records of `summary.json`."""

from typing import Literal

from msgspec import UNSET

from pinchpoint.devices import Thrown
from pinchpoint.findings import Ending, Finding, Limitation
from pinchpoint.findings.rule_checks import RuleTally
from pinchpoint.findings.words import last_step_in_words
from pinchpoint.options import strategy_named
from pinchpoint.oracles import stack_text
from pinchpoint.oracles.stacks import frames_text, is_apps
from pinchpoint.runs.folder import replay_path
from pinchpoint.runs.records import ExitRecord, FindingRecord, LimitationRecord, RuleRecord

StopReason = Literal["exhausted", "time", "steps", "interrupted", "error"]
_STOPPED_BECAUSE = {
    "time": "the time was up",
    "steps": "the steps were used up",
    "interrupted": "it was interrupted",
    "error": "of an error",
    "killed": "it was killed",
}


def stopped_because(stop_reason: str, strategy: str) -> str:
    if stop_reason == "exhausted":
        return strategy_named(strategy or "dfs").ends_because
    return _STOPPED_BECAUSE.get(stop_reason, stop_reason)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def finding_record(finding: Finding, clean_start: str) -> FindingRecord:
    signature, failure = finding.replay.retraced or finding.replay.signature, finding.fault.failure
    causes = failure.causes if failure else ()
    in_app = any(is_apps(frame) for cause in causes for frame in cause.frames)
    return FindingRecord(
        id=finding.id,
        kind=signature.kind,
        exception=signature.exception,
        message=finding.fault.message,
        frames=list(signature.frames),
        place="".join(signature.frames[-1:] if in_app else signature.frames[:1]),
        status=finding.status,
        known=finding.known,
        device=finding.replay.device,
        replayed=None if finding.status == "unconfirmed" else clean_start,
        steps=len(finding.replay.steps),
        last_step=last_step_in_words(finding.replay, finding.fault.taken),
        occurrences=finding.occurrences,
        replay=replay_path(finding),
        check=UNSET if failure else signature.exception,
        rule=UNSET if finding.replay.rule_seed is None else True,
    )


def limitation_record(limitation: Limitation) -> LimitationRecord:
    failure = limitation.failure
    return LimitationRecord(
        id=limitation.replay.signature.id,
        rule=limitation.gap.rule,
        detail=limitation.gap.detail,
        explanation=limitation.explanation,
        activity=limitation.activity or None,
        exception=failure.causes[-1].exception if failure else None,
        message=failure.causes[-1].message if failure else None,
        stack=stack_text(failure, keep_ours=True) if failure else None,
        occurrences=limitation.occurrences,
        known=limitation.known,
        ended_app=limitation.ended_app,
        last_step=last_step_in_words(limitation.replay),
    )


def exit_record(ending: Ending) -> ExitRecord:
    return ExitRecord(
        id=ending.replay.signature.id,
        activity=ending.activity,
        status=ending.exit.status,
        orderly=ending.exit.orderly,
        known=ending.known,
        occurrences=ending.occurrences,
        last_step=last_step_in_words(ending.replay),
        stack=frames_text(Thrown("", frames=ending.exit.frames)),
    )


def rule_record(tally: RuleTally) -> RuleRecord:
    results = tally.results
    return RuleRecord(
        name=tally.rule.name,
        held=results["held"],
        broken=results["broken"],
        unfinished=results["unfinished"],
        last_obstacle=tally.last_obstacle,
    )

"""`summary.json`."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

import msgspec

from pinchpoint.apk import App
from pinchpoint.devices import Thrown
from pinchpoint.explore import Tally
from pinchpoint.findings import Ending, Finding, Findings, Limitation, Replay, stack_text
from pinchpoint.findings.stacks import frames_text, is_apps
from pinchpoint.findings.words import step_in_words
from pinchpoint.gestures.kinds import Kind, in_order
from pinchpoint.options import Options
from pinchpoint.runs.folder import replay_path
from pinchpoint.runs.records import Summary
from pinchpoint.runs.verdict import judged

StopReason = Literal["exhausted", "time", "steps", "interrupted", "error"]
_STOPPED_BECAUSE = {
    "exhausted": "nothing was left to try",
    "time": "the time was up",
    "steps": "the steps were used up",
    "interrupted": "it was interrupted",
    "error": "of an error",
    "killed": "it was killed",
}
# These never run out of things to try, so their walk ends for a reason of its own.
_WALK_ENDED_BECAUSE = {
    "monkey": "the app failed",
    "system-monkey": "the app failed",
    "script": "the script ended",
}


def stopped_because(stop_reason: str, strategy: str) -> str:
    if stop_reason == "exhausted" and strategy in _WALK_ENDED_BECAUSE:
        return _WALK_ENDED_BECAUSE[strategy]
    return _STOPPED_BECAUSE.get(stop_reason, stop_reason)


@dataclass
class Seconds:
    prepare: float = 0.0
    boot: float = 0.0
    explore: float = 0.0
    triage: float = 0.0


def summary_of(
    *,
    app: App,
    options: Options,
    hooks: str,
    stop_reason: StopReason,
    error: str | None,
    seconds: Seconds,
    tally: Tally,
    found_at_run_time: dict[str, set[Kind]],
    coverage: dict[str, Any],
    findings: Findings,
    clean_start: str,
    handlers_not_reached: list[str] | None,
    started: str,
    notices: list[str],
) -> dict[str, Any]:
    facts = {
        "started": started,
        "package": app.package,
        "app_sha256": app.sha256,
        "strategy": options.strategy,
        "seed": options.seed,
        "device": options.device,
        "hooks": hooks,
        "options": options.to_json(),
        "stop_reason": stop_reason,
        "error": error,
        "steps": tally.steps,
        "new_steps": tally.new_steps,
        "touches": tally.touches,
        "states": len(tally.states),
        "restarts": max(tally.launches - 1, 0),
        "seconds": {phase: round(spent, 2) for phase, spent in asdict(seconds).items()},
        "activities": {
            "visited": sorted(tally.activities),
            "total": len(app.activities),
            "not_reached": sorted(set(app.activities) - tally.activities),
        },
        "gestures": {kind.value: tally.gestures[kind] for kind in Kind},
        "entered": _by_class(tally.entered),
        "confirmed": _by_class(tally.confirmed),
        "found_at_run_time": _by_class(found_at_run_time),
        "handlers_not_reached": handlers_not_reached,
        "dropped_hits": tally.dropped_hits,
        "dropped_views": tally.dropped_views,
        "coverage": coverage,
        "findings": [_finding(each, clean_start) for each in findings.of_app.values()],
        "limitations": [_limitation(each) for each in findings.limitations.values()],
        "exits": [_exit(each) for each in findings.endings.values()],
        "notices": notices,
    }
    result = judged(msgspec.convert(facts, Summary))
    verdict = {"verdict": result.verdict, "verdict_reasons": result.verdict_reasons}
    return {"format": 1} | verdict | facts


def _by_class(kinds: dict[str, set[Kind]]) -> dict[str, list[str]]:
    return {name: [kind.value for kind in in_order(kinds[name])] for name in sorted(kinds)}


def _finding(finding: Finding, clean_start: str) -> dict[str, Any]:
    signature = finding.replay.retraced or finding.replay.signature
    in_app = any(is_apps(frame) for cause in finding.failure.causes for frame in cause.frames)
    return {
        "id": finding.id,
        "kind": signature.kind,
        "exception": signature.exception,
        "message": finding.failure.causes[-1].message,
        "frames": list(signature.frames),
        "place": "".join(signature.frames[-1:] if in_app else signature.frames[:1]),
        "status": finding.status,
        "known": finding.known,
        "device": finding.replay.device,
        "replayed": None if finding.status == "unconfirmed" else clean_start,
        "steps": len(finding.replay.steps),
        "last_step": _last_step(finding.replay),
        "occurrences": finding.occurrences,
        "replay": replay_path(finding),
    }


def _limitation(limitation: Limitation) -> dict[str, Any]:
    failure = limitation.failure
    return {
        "id": limitation.replay.signature.id,
        "rule": limitation.gap.rule,
        "detail": limitation.gap.detail,
        "explanation": limitation.explanation,
        "activity": limitation.activity or None,
        "exception": failure.causes[-1].exception if failure else None,
        "message": failure.causes[-1].message if failure else None,
        "stack": stack_text(failure, keep_ours=True) if failure else None,
        "occurrences": limitation.occurrences,
        "known": limitation.known,
        "ended_app": limitation.ended_app,
        "last_step": _last_step(limitation.replay),
    }


def _exit(ending: Ending) -> dict[str, Any]:
    return {
        "id": ending.replay.signature.id,
        "activity": ending.activity,
        "status": ending.exit.status,
        "orderly": ending.exit.orderly,
        "known": ending.known,
        "occurrences": ending.occurrences,
        "last_step": _last_step(ending.replay),
        "stack": frames_text(Thrown("", frames=ending.exit.frames)),
    }


def _last_step(replay: Replay) -> str | None:
    return step_in_words(replay.steps[-1]) if replay.steps else None

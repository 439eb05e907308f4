"""A run's summary for a person at a terminal, and the exit code that goes with it.

It is slow to import, so commands import it when they run.
"""

import shlex
from pathlib import Path
from typing import Any

import msgspec

from pinchpoint.cli.console import EXIT_CODES, ExitCode, fail, printable
from pinchpoint.gestures.kinds import Kind
from pinchpoint.runs.folder import REPORT
from pinchpoint.runs.ownership import Owners
from pinchpoint.runs.records import CoverageRecord, FindingRecord, Summary
from pinchpoint.runs.summary import counted, stopped_because

_MAX_LISTED = 8
_MAX_NAMED = 2


def summary_from(document: dict[str, Any]) -> Summary:
    """From what a command's function has returned."""
    return msgspec.convert(document, Summary)


def print_summary(summary: Summary, out: Path) -> None:
    for line in _lines(summary, out):
        print(printable(line))


def exit_code(summary: Summary) -> ExitCode:
    """Also prints the error of a run that had one."""
    if summary.error:
        fail(summary.error, ExitCode.INCOMPLETE)
    return EXIT_CODES[summary.verdict or "incomplete"]


def verdict_lines(summary: Summary) -> list[str]:
    notices = [f"Notice: {each}" for each in summary.notices]
    reasons = _some([f"  {each}" for each in summary.verdict_reasons])
    passed = f"  {counted(summary.touches or 0, 'gesture')} reached the app, and nothing failed."
    if any(each.status == "confirmed" and not each.known for each in summary.glitches):
        passed += " Glitches fail a run only with --fail-on glitch."
    heading = f"Verdict: {summary.verdict}"
    return [*[""] * bool(notices), *notices, "", heading, *(reasons or [passed])]


def finding_lines(summary: Summary, out: Path) -> list[str]:
    findings = summary.findings
    glitches = [each for each in summary.glitches if not each.is_untried]
    untried = counted(len(summary.glitches) - len(glitches), "suspicion")
    plugin = f" --plugin {shlex.quote(str(summary.options.get('plugin')))}"
    return [
        "",
        counted(len(findings), "finding") if findings else "No crash or ANR found",
        *(line for each in findings for line in _finding(each, out, "")),
        *["", "Glitches"] * bool(summary.glitches),
        *(line for each in glitches for line in _finding(each, out, plugin * each.needs_plugin)),
        *[f"  {untried} left untried; give a longer --triage-time"]
        * (glitches != summary.glitches),
        *["", "Rules"] * bool(summary.rules),
        *(f"  {each.name}: {each.in_words}" for each in summary.rules),
    ]


def _lines(summary: Summary, out: Path) -> list[str]:
    activities = summary.activities
    gestures = [f"{count} {kind}" for kind, count in summary.gestures.items() if count]
    facts = {
        "Steps": f"{summary.steps} in {summary.seconds['explore']:.0f} s "
        f"({summary.new_steps} new, {counted(summary.restarts, 'restart')}); "
        f"stopped because {stopped_because(summary.stop_reason, summary.strategy)}",
        "Reached": f"{len(activities.visited)} of {activities.total} activities, "
        f"{counted(summary.states, 'state')}",
        "Gestures": ", ".join(gestures) or "none",
        "Coverage": _coverage(summary.coverage),
    }
    return [
        "",
        f"{summary.package}: {summary.strategy} on {summary.device}, "
        f"hooks {summary.hooks}, seed {summary.seed}",
        *(f"  {name:<9} {fact}" for name, fact in facts.items()),
        *_handlers(summary, Owners(out, summary)),
        *_missed(summary),
        *finding_lines(summary, out),
        *_limitations(summary),
        *_exits(summary),
        *verdict_lines(summary),
        "",
        f"Results are in {out}",
        *[f"Open {out / REPORT}"] * (out / REPORT).exists(),
    ]


def _coverage(coverage: CoverageRecord) -> str:
    counters = {
        "instructions": coverage.instruction,
        "methods": coverage.method,
        "gesture methods": coverage.gesture_method,
    }
    shares = [
        f"{100 * counter.covered / counter.total:.1f}% of {counter.total:,} {name}"
        for name, counter in counters.items()
        if counter and counter.total
    ]
    return ", ".join(shares) or "not measured"


def _handlers(summary: Summary, owners: Owners) -> list[str]:
    """Those that ran for more than a tap, since those are what other tools do not reach."""
    rows = [
        f"  {name.removeprefix(summary.package)}: {' '.join(kinds)}"
        for name, kinds in summary.entered.items()
        if kinds != [Kind.CLICK] and not owners.is_library(name)
    ]
    return _section("Handlers that ran during gestures", rows)


def _missed(summary: Summary) -> list[str]:
    missed = {
        "activities": summary.activities.not_reached,
        "gesture handlers": [each.partition("(")[0] for each in summary.handlers_not_reached or []],
    }
    rows = [
        f"  {what} ({len(names)}): "
        + ", ".join(name.rpartition(summary.package)[2] for name in names[:_MAX_NAMED])
        + (", ..." if len(names) > _MAX_NAMED else "")
        for what, names in missed.items()
        if names
    ]
    if summary.dropped_views:
        rows.append(f"  views: {summary.dropped_views:,} on a screen with too many to read")
    return _section("Not reached", rows)


def _finding(finding: FindingRecord, out: Path, flags: str) -> list[str]:
    kind = finding.wording.badge if finding.is_rule else finding.kind
    standing = f"{'known, ' * finding.known}{finding.status} {kind}"
    after = f"after {counted(finding.steps, 'step')}, last: {finding.last_step}"
    return [
        f"  {standing}: {_thrown(finding.exception, finding.message)}",
        *[f"    at {finding.place}"] * bool(finding.place),
        f"    {after if finding.last_step else 'as the app starts'}",
        f"    pinchpoint replay {shlex.quote(str(out / finding.replay))}{flags}",
        *[f"    pytest {shlex.quote(str(out / finding.test))}"] * (out / finding.test).exists(),
    ]


def _limitations(summary: Summary) -> list[str]:
    rows = [
        f"  {'known: ' * each.known}{each.explanation}"
        + (f" ({_thrown(each.exception, each.message)})" if each.exception else "")
        for each in summary.limitations
    ]
    return _section("Limitations of the device, not faults of the app", rows)


def _exits(summary: Summary) -> list[str]:
    rows = [
        f"  {'known, ' * each.known}{'it quit' if each.orderly else 'with no reason'}, "
        + (f"after {each.last_step}" if each.last_step else "as it started")
        for each in summary.exits
    ]
    return _section("The app's process ended without a crash", rows)


def _thrown(exception: str, message: str | None) -> str:
    name = exception.rpartition(".")[2]
    return f"{name}: {message[:160]}" if message else name


def _section(heading: str, rows: list[str]) -> list[str]:
    return ["", heading, *_some(rows)] if rows else []


def _some(rows: list[str]) -> list[str]:
    more = len(rows) - _MAX_LISTED
    return rows if more <= 1 else [*rows[:_MAX_LISTED], f"  and {more} more in summary.json"]

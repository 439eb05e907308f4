"""A run's summary for a person at a terminal, and the exit code that goes with it."""

import shlex
from pathlib import Path
from typing import Any

from pinchpoint.cli.console import EXIT_CODES, ExitCode, fail, printable

_COUNTERS = {
    "instruction": "instructions",
    "method": "methods",
    "gesture_method": "gesture methods",
}
_MAX_LISTED = 8
_MAX_NAMED = 2


def print_summary(summary: dict[str, Any], out: Path) -> None:
    for line in _lines(summary, out):
        print(printable(line))


def exit_code(summary: dict[str, Any]) -> ExitCode:
    """Also prints the error of a run that had one."""
    if summary["error"]:
        fail(summary["error"], ExitCode.INCOMPLETE)
    return EXIT_CODES[summary["verdict"]]


def verdict_lines(summary: dict[str, Any]) -> list[str]:
    notices = [f"Notice: {each}" for each in summary["notices"]]
    reasons = _some([f"  {each}" for each in summary["verdict_reasons"]])
    passed = f"  {_count(summary['touches'], 'gesture')} reached the app, and it had no new fault."
    heading = f"Verdict: {summary['verdict']}"
    return [*[""] * bool(notices), *notices, "", heading, *(reasons or [passed])]


def _lines(summary: dict[str, Any], out: Path) -> list[str]:
    from pinchpoint.runs.summary import stopped_because

    activities = summary["activities"]
    gestures = [f"{count} {kind}" for kind, count in summary["gestures"].items() if count]
    facts = {
        "Steps": f"{summary['steps']} in {summary['seconds']['explore']:.0f} s "
        f"({summary['new_steps']} new, {_count(summary['restarts'], 'restart')}); "
        f"stopped because {stopped_because(summary['stop_reason'], summary['strategy'])}",
        "Reached": f"{len(activities['visited'])} of {activities['total']} activities, "
        f"{_count(summary['states'], 'state')}",
        "Gestures": ", ".join(gestures) or "none",
        "Coverage": _coverage(summary["coverage"]),
    }
    return [
        "",
        f"{summary['package']}: {summary['strategy']} on {summary['device']}, "
        f"hooks {summary['hooks']}, seed {summary['seed']}",
        *(f"  {name:<9} {fact}" for name, fact in facts.items()),
        *_handlers(summary),
        *_missed(summary),
        *finding_lines(summary["findings"], out),
        *_limitations(summary["limitations"]),
        *_exits(summary["exits"]),
        *verdict_lines(summary),
        "",
        f"Results are in {out}",
        *report_lines(out),
    ]


def report_lines(out: Path) -> list[str]:
    from pinchpoint.runs.folder import REPORT

    return [f"Open {out / REPORT}"] if (out / REPORT).exists() else []


def _coverage(coverage: dict[str, Any]) -> str:
    shares = [
        f"{100 * counter['covered'] / counter['total']:.1f}% of {counter['total']:,} {name}"
        for key, name in _COUNTERS.items()
        if (counter := coverage.get(key)) and counter["total"]
    ]
    return ", ".join(shares) or "not measured"


def _handlers(summary: dict[str, Any]) -> list[str]:
    """Those that ran for more than a tap, since those are what other tools do not reach."""
    from pinchpoint.apk import is_library

    rows = [
        f"  {name.removeprefix(summary['package'])}: {' '.join(kinds)}"
        for name, kinds in summary["entered"].items()
        if kinds != ["click"] and not is_library(name)
    ]
    return ["", "Handlers that ran during gestures", *_some(rows)] if rows else []


def _missed(summary: dict[str, Any]) -> list[str]:
    methods = summary["handlers_not_reached"] or []
    missed = {
        "activities": summary["activities"]["not_reached"],
        "gesture handlers": [method.partition("(")[0] for method in methods],
    }
    rows = [
        f"  {what} ({len(names)}): "
        + ", ".join(name.rpartition(summary["package"])[2] for name in names[:_MAX_NAMED])
        + (", ..." if len(names) > _MAX_NAMED else "")
        for what, names in missed.items()
        if names
    ]
    if summary["dropped_views"]:
        rows.append(f"  views: {summary['dropped_views']:,} on a screen with too many to read")
    return ["", "Not reached", *rows] if rows else []


def finding_lines(findings: list[dict[str, Any]], out: Path) -> list[str]:
    lines = ["", _count(len(findings), "finding") if findings else "No crash or ANR found"]
    for each in findings:
        lines.append(
            f"  {'known, ' * each['known']}{each['status']} {each['kind']}: {_thrown(each)}"
        )
        lines += [f"    at {each['place']}"] * bool(each["place"])
        if each["last_step"]:
            lines.append(f"    after {_count(each['steps'], 'step')}, last: {each['last_step']}")
        else:
            lines.append("    as the app starts")
        lines.append(f"    pinchpoint replay {shlex.quote(str(out / each['replay']))}")
    return lines


def _limitations(limitations: list[dict[str, Any]]) -> list[str]:
    rows = [
        f"  {'known: ' * each['known']}{each['explanation']}"
        + (f" ({_thrown(each)})" if each["exception"] else "")
        for each in limitations
    ]
    return ["", "Limitations of the device, not faults of the app", *_some(rows)] if rows else []


def _exits(exits: list[dict[str, Any]]) -> list[str]:
    rows = [
        f"  {'known, ' * each['known']}{'it quit' if each['orderly'] else 'with no reason'}, "
        + (f"after {each['last_step']}" if each["last_step"] else "as it started")
        for each in exits
    ]
    return ["", "The app's process ended without a crash", *_some(rows)] if rows else []


def _thrown(failure: dict[str, Any]) -> str:
    name = failure["exception"].rpartition(".")[2]
    return f"{name}: {failure['message'][:100]}" if failure["message"] else name


def _some(rows: list[str]) -> list[str]:
    more = len(rows) - _MAX_LISTED
    return rows if more <= 1 else [*rows[:_MAX_LISTED], f"  and {more} more in summary.json"]


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

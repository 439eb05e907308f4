"""A comparison in words, as the terminal and Markdown both tell it."""

from typing import NamedTuple

from pinchpoint.comparison.coverage import gain
from pinchpoint.comparison.records import (
    Comparison,
    CoverageChange,
    FaultChange,
    GestureChange,
    RunFacts,
    ScreenChange,
)
from pinchpoint.report.text import simple_name, within
from pinchpoint.runs.records import Count
from pinchpoint.runs.summary import counted

_MAX_CHARS = 160
_CHANGES = {
    "new": "New",
    "first_seen": "First seen, and perhaps not new",
    "mended": "Mended",
    "not_retested": "Not seen again, and perhaps not mended",
    "still_there": "Still there",
}


class Quoted(str):
    """Text that came from the app or a run folder, and so must not pass for markup."""

    def __new__(cls, text: str) -> "Quoted":
        line = " ".join(text.split())
        return super().__new__(cls, line[:_MAX_CHARS] + "..." * (len(line) > _MAX_CHARS))


Line = list[str]


class Item(NamedTuple):
    line: Line
    details: tuple[Line, ...] = ()
    worse: bool = False


class Section(NamedTuple):
    heading: str
    items: list[Item]
    is_minor: bool = False
    """It has no bearing on the verdict, nor on any fault."""


def verdict_in_words(comparison: Comparison) -> str:
    return comparison.verdict.replace("_", " ")


def run_lines(comparison: Comparison) -> list[Line]:
    return [_run("Old", comparison.old), _run("New", comparison.new)]


def sections(comparison: Comparison) -> list[Section]:
    faults = comparison.findings + comparison.glitches
    screens, gestures = comparison.screens, comparison.gestures
    found = [
        Section(heading, [_fault(each) for each in faults if each.change == change])
        for change, heading in _CHANGES.items()
    ]
    for heading, items in {
        "Screens lost": list(map(_screen, screens.lost)),
        "Screens gained": list(map(_screen, screens.gained)),
        "Gestures lost": list(map(_gesture, gestures.lost)),
        "Gestures gained": list(map(_gesture, gestures.gained)),
        "Coverage by class": _classes(comparison.coverage, comparison.package),
    }.items():
        found.append(Section(heading, items, not any(each.worse for each in items)))
    return [each for each in found if each.items]


def coverage_in_words(coverage: CoverageChange) -> str:
    if coverage.old is None and coverage.new is None:
        return "not measured"
    words = f"{_share(coverage.old)} to {_share(coverage.new)} of the app's own instructions"
    if equal := coverage.at_equal_steps:
        words += (
            f"; after {counted(equal.steps, 'step')}, {_share(equal.old)} to {_share(equal.new)}"
        )
    return words


def _run(name: str, run: RunFacts) -> Line:
    seed = "" if run.seed is None else f", seed {run.seed}"
    return [
        *(f"{name}: ", Quoted(run.folder), ", build ", Quoted(run.app_sha256[:8] or "unknown")),
        *(", ", Quoted(run.strategy or "unknown"), f"{seed}, {counted(run.steps, 'step')}"),
    ]


def _fault(fault: FaultChange) -> Item:
    kind = "broken rule" if fault.rule else fault.kind
    line = [f"{'known, ' * fault.known}{fault.status} ", Quoted(f"{kind}: {fault.title}")]
    line += [" in ", Quoted(fault.place)] * bool(fault.place)
    told = {"": fault.message, "last step: ": fault.last_step, f"{fault.why}; see ": fault.folder}
    details = ([ours, Quoted(text)] for ours, text in told.items() if text)
    return Item(line, tuple(details), fault.worse)


def _screen(screen: ScreenChange) -> Item:
    activity = simple_name(screen.activity)
    place = [" in ", Quoted(activity)] * (screen.title != activity)
    return Item([Quoted(screen.title), *place, f": {screen.why}"], worse=screen.worse)


def _gesture(use: GestureChange) -> Item:
    view, activity = Quoted(use.view), Quoted(simple_name(use.activity))
    return Item([f"{use.gesture} on ", view, " in ", activity, f": {use.why}"], worse=use.worse)


def _classes(coverage: CoverageChange, package: str) -> list[Item]:
    return [
        Item(
            [
                Quoted(within(package, c.name)),
                f": {_share(c.old)} to {_share(c.new)} ({gain(c):+,} covered)",
            ]
        )
        for c in coverage.classes
    ]


def _share(count: Count | None) -> str:
    return f"{100 * count.covered / count.total:.1f}%" if count and count.total else "none"

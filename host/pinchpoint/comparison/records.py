"""What a comparison holds. Each `why`, reason and note is ours, with none of the app's text."""

from typing import Literal

from msgspec import Struct

from pinchpoint.runs.records import Count, Verdict

Change = Literal["new", "mended", "still_there", "first_seen", "not_retested"]
Which = Literal["old", "new"]


class RunFacts(Struct):
    folder: str
    app_sha256: str
    strategy: str
    seed: int | None
    steps: int
    stop_reason: str
    verdict: Verdict | None


class FaultChange(Struct, kw_only=True):
    id: str
    old_id: str | None
    change: Change
    worse: bool
    why: str
    seen_in: list[Which]
    kind: str
    rule: bool
    title: str
    place: str
    message: str
    status: str
    known: bool
    last_step: str | None
    folder: str


class ScreenChange(Struct):
    activity: str
    title: str
    why: str
    worse: bool = False


class GestureChange(Struct):
    activity: str
    view: str
    gesture: str
    why: str
    worse: bool = False


class Screens(Struct):
    gained: list[ScreenChange]
    lost: list[ScreenChange]


class Gestures(Struct):
    gained: list[GestureChange]
    lost: list[GestureChange]


class ClassChange(Struct, rename={"name": "class"}):
    name: str
    old: Count | None
    new: Count | None


class AtEqualSteps(Struct):
    steps: int
    old: Count
    new: Count


class CoverageChange(Struct):
    """Of the instructions of the app's own code."""

    old: Count | None
    new: Count | None
    at_equal_steps: AtEqualSteps | None
    classes: list[ClassChange]


class Comparison(Struct, kw_only=True):
    format: int = 1
    verdict: Literal["worse", "not_worse", "incomplete"]
    verdict_reasons: list[str]
    notes: list[str]
    package: str
    same_build: bool
    old: RunFacts
    new: RunFacts
    findings: list[FaultChange]
    glitches: list[FaultChange]
    screens: Screens
    gestures: Gestures
    coverage: CoverageChange

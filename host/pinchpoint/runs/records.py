"""What the files of a run folder hold. Older folders lack some keys."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from pinchpoint.devices import Hit
from pinchpoint.explore import ViewRef
from pinchpoint.explore.actions import Action, BlindTouch
from pinchpoint.gestures.kinds import Kind
from pinchpoint.oracles import Wording, wording_of
from pinchpoint.oracles.built_in import TITLES

Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{1,64}\Z")]
"""A digest. It names a file, so it may be nothing else."""
Box = tuple[int, int, int, int]
"""Left, top, width and height in pixels."""
Verdict = Literal["passed", "failed", "incomplete"]


class Count(Struct):
    covered: int
    total: int


class CoverageRecord(Struct):
    source: str | None = None
    instruction: Count | None = None
    branch: Count | None = None
    method: Count | None = None
    classes: Count | None = field(default=None, name="class")
    gesture_method: Count | None = None
    library: dict[str, Count | None] | UnsetType = UNSET
    apk: dict[str, Count | None] | UnsetType = UNSET
    unwoven: list[dict[str, str]] | UnsetType = UNSET


class FindingRecord(Struct):
    id: Id
    kind: str
    exception: str
    message: str = ""
    frames: list[str] = []
    status: Literal["confirmed", "flaky", "unconfirmed"] = "unconfirmed"
    known: bool = False
    device: str | None = None
    replayed: str | None = None
    occurrences: int | None = None
    place: str = ""
    steps: int = 0
    last_step: str | None = None
    replay: str = ""
    check: str | UnsetType = UNSET
    """For a glitch, the name of its oracle."""
    rule: bool | UnsetType = UNSET

    @property
    def is_rule(self) -> bool:
        """A rule of the team's own that broke. It is listed as a glitch, and counts as a crash."""
        return self.rule is True

    @property
    def is_glitch(self) -> bool:
        return self.check is not UNSET

    @property
    def needs_plugin(self) -> bool:
        return self.is_glitch and self.check not in TITLES

    @property
    def is_untried(self) -> bool:
        """A suspicion whose control there was no time for. Most come to nothing."""
        return self.is_glitch and not self.needs_plugin and self.status == "unconfirmed"

    @property
    def folder(self) -> str:
        return f"{'glitches' if self.is_glitch else 'findings'}/{self.id}"

    @property
    def test(self) -> str:
        """Its pytest file. pytest wants no two of one name."""
        return f"{self.folder}/test_{self.id}.py"

    @property
    def wording(self) -> Wording:
        if self.is_rule:
            return Wording("broken rule", self.exception, f"The broken rule {self.exception}")
        return wording_of(self.kind, self.exception)

    @property
    def short_place(self) -> str:
        """Its class and method, or a glitch's activity."""
        names = (self.place or "".join(self.frames[:1])).split(".")
        return ".".join(names[-1 if self.is_glitch else -2 :])

    def fails(self, fail_on: str) -> bool:
        """Whether it gives exit code 1, and so is a failure in `junit.xml`."""
        if self.known or (self.is_glitch and not self.is_rule and fail_on != "glitch"):
            return False
        return fail_on == "any" or self.status == "confirmed"


class LimitationRecord(Struct):
    explanation: str
    rule: str = ""
    activity: str | None = None
    exception: str | None = None
    message: str | None = None
    stack: str | None = None
    occurrences: int = 1
    id: Id | None = None
    detail: str = ""
    known: bool = False
    ended_app: bool = True
    last_step: str | None = None


class ExitRecord(Struct):
    id: Id
    activity: str = ""
    status: int | None = None
    orderly: bool = False
    known: bool = False
    occurrences: int = 1
    last_step: str | None = None
    stack: str = ""


class RuleRecord(Struct):
    name: str
    held: int = 0
    broken: int = 0
    unfinished: int = 0
    last_obstacle: str = ""

    @property
    def checks(self) -> int:
        return self.held + self.broken

    @property
    def in_words(self) -> str:
        results = {"held": self.held, "broke": self.broken, "could not finish": self.unfinished}
        times = {name: "once" if n == 1 else f"{n:,} times" for name, n in results.items() if n}
        words = ", ".join(f"{name} {often}" for name, often in times.items()) or "never applied"
        words = words if self.checks else f"untested, as it {words}"
        return words + f" ({self.last_obstacle[:200]})" * bool(self.unfinished)


class Activities(Struct):
    visited: list[str] = []
    not_reached: list[str] = []
    total: int = 0


class Summary(Struct, kw_only=True):
    format: int = 1
    verdict: Verdict | None = None
    verdict_reasons: list[str] = []
    package: str
    app: str | None = None
    app_sha256: str = ""
    strategy: str = ""
    seed: int | None = None
    device: str = ""
    hooks: str = ""
    options: dict[str, object] = {}
    started: str | None = None
    notices: list[str] = []
    touches: int | None = None
    stop_reason: str = "killed"
    error: str | None = None
    steps: int = 0
    new_steps: int = 0
    states: int = 0
    restarts: int = 0
    seconds: dict[str, float] = {}
    activities: Activities = field(default_factory=Activities)
    gestures: dict[str, int] = {}
    entered: dict[str, list[Kind]] = {}
    confirmed: dict[str, list[Kind]] = {}
    found_at_run_time: dict[str, list[Kind]] = {}
    handlers_not_reached: list[str] | None = None
    dropped_hits: int = 0
    dropped_views: int = 0
    coverage: CoverageRecord = field(default_factory=CoverageRecord)
    findings: list[FindingRecord] = []
    limitations: list[LimitationRecord] = []
    exits: list[ExitRecord] = []
    glitches: list[FindingRecord] = []
    rules: list[RuleRecord] = []
    monkey: dict[str, Any] | UnsetType = UNSET

    @property
    def fail_on(self) -> str:
        return str(self.options.get("fail_on", "confirmed"))

    @property
    def failing(self) -> list[FindingRecord]:
        return [each for each in self.findings + self.glitches if each.fails(self.fail_on)]

    def to_json(self) -> dict[str, Any]:
        """As the file has it, and as the commands return it."""
        document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return document


class StepRecord(Struct, gc=False):
    step: int
    seconds: float
    action: Action | BlindTouch
    activity: str
    state: Id
    next_activity: str | None = None
    next_state: Id | None = None
    hits: tuple[Hit, ...] = ()
    failure: str | None = None
    finding: Id | None = None
    coverage: dict[str, int] | None = None
    job: int = 1
    purpose: str = "explore"
    started_by: str | None = None
    """In words, the intent that started the app just before this step, if one did."""


class WidgetRecord(Struct, omit_defaults=True):
    view: ViewRef
    box: Box
    inferred: list[Kind] = []
    found: list[Kind] = []
    """What only the running app showed."""
    handled_at: list[tuple[str, str]] = []
    """The class and id of each place, besides itself, whose callbacks answer for it."""
    components: list[str] = []


class ScreenRecord(Struct, kw_only=True):
    format: int = 1
    state: Id
    activity: str
    window: str
    size: tuple[int, int]
    widgets: list[WidgetRecord]
    texts: list[tuple[Box, str]]


class VerdictRecord(Struct, rename={"component": "class"}):
    component: str
    gesture: Kind
    status: str
    reason: str = ""


class Validation(Struct):
    results: list[VerdictRecord]

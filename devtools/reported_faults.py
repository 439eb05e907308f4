"""Faults rewritten from public reports, and a hunt for one of them with `guided`.

Each is a screen of `tests/apps/reported` or `tests/apps/compose_faults`, and cites its report.
The screens that cite none are our own: a first start, and glitches in Compose.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from devtools.compose_fixture import compose_apk
from devtools.fixtures import fixture_apk
from pinchpoint.analysis import Rules
from pinchpoint.analysis.stored import stored_analysis
from pinchpoint.apk import App, open_app
from pinchpoint.config.setup_steps import Directions
from pinchpoint.coverage import Meter
from pinchpoint.coverage.hits import clear_hits, hit_files
from pinchpoint.explore import (
    Allowance,
    Campaign,
    Driver,
    Moment,
    Observer,
    Offers,
    Relevance,
    Start,
    StepsSpent,
)
from pinchpoint.findings import Findings, triage
from pinchpoint.options import Budget, Desktop, Options
from pinchpoint.oracles import built_in_glitches
from pinchpoint.provisioning import Booted, provider_for
from pinchpoint.provisioning.protocol import ProbeFiles

# By app, each screen with the end of its exception's name or with its check.
FAULTS = {
    "views": {
        "BackStackSave": "NullPointerException",
        "ResultAfterTurn": "NullPointerException",
        "TurnInCamera": "NullPointerException",
        "FirstStart": "SecurityException",
        "SavedThenHome": "IllegalStateException",
        "ScrollInRefresh": "Exception",
        "SelectPastEdge": "IndexOutOfBoundsException",
        "InverseOfAll": "IndexOutOfBoundsException",
        "SwipeInDismissal": "IndexOutOfBoundsException",
        "TwoMenus": "done-twice",
        "FirstImport": "SecurityException",
    },
    "compose": {
        "HeaderReorder": "IndexOutOfBoundsException",
        "BackTwice": "NoSuchElementException",
        "UnsavedChips": "Exception",
        "HalfSheet": "NoSuchElementException",
        "HiddenTwice": "IllegalArgumentException",
        "LostDraft": "lost-state",
        "TwoComments": "done-twice",
        "HangingCard": "stuck-after-cancel",
        "JumpAtLift": "jump",
        "BlankAfterBack": "done-twice",
    },
}


class _Met(Exception):
    pass


@dataclass
class Pursuit(Observer):
    """Tells the strategy of new code as a run does, and ends the walk at the fault."""

    findings: Findings
    probes: ProbeFiles
    fault: str
    steps: int = 0

    def __post_init__(self) -> None:
        self._meter = Meter(self.probes.woven, self.probes.folder)
        self._covered = 0

    async def see(self, moment: Moment) -> int:
        self.steps += moment.kind == "step"
        new = self.findings.judge(moment.history, "desktop")
        if self.fault and any(e.replay.signature.exception.endswith(self.fault) for e in new):
            raise _Met
        known, self._covered = self._covered, self._meter.poll()["instruction"]
        return self._covered - known


@dataclass(frozen=True)
class Screens:
    app: App
    booted: Booted

    async def pursue(self, screen: str, fault: str, steps: int, seed: int = 1) -> Pursuit:
        """Explores from the screen, and confirms what it met. Only a `fault` ends that early."""
        device, probes = self.booted.device, self.booted.probes
        assert probes is not None
        start = Start(f"{self.app.package}.{screen}")
        findings = Findings(self.app, start, Desktop(), oracles=built_in_glitches())
        clear_hits(hit_files(probes.folder))  # What an earlier pursuit ran is new to this one.
        pursuit = Pursuit(findings, probes, fault)
        relevance = Relevance(stored_analysis(self.app, Rules.REFINED), refine=True)
        driver = Driver(
            *(device, start, Offers(relevance, Directions()), [pursuit]),
            seed=seed,
            allowance=Allowance(Budget(max_steps=steps)),
        )
        with suppress(_Met, StepsSpent):
            await Campaign(may_leap=False).walk(driver)
        await triage(findings.all(), device)
        return pursuit


@asynccontextmanager
async def screens_of(name: str) -> AsyncIterator[Screens]:
    """`name` is a key of `FAULTS`."""
    apk = compose_apk("compose_faults", "named") if name == "compose" else fixture_apk("reported")
    app = open_app(apk)
    devices = provider_for(app, Options(hooks="woven"), ())
    devices.prepare()
    async with devices.with_hooks() as booted:
        yield Screens(app, booted)

"""Explores the screens of a corpus app one by one, as `explore --activity` would."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from pinchpoint.analysis import Rules
from pinchpoint.analysis.stored import stored_analysis
from pinchpoint.apk import App, open_app
from pinchpoint.config.setup_steps import Directions
from pinchpoint.devices import Device
from pinchpoint.errors import DeviceError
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
    explore_depth_first,
)
from pinchpoint.explore.actions import Move
from pinchpoint.findings import Findings, triage
from pinchpoint.options import STRATEGIES, Budget, Counting, Desktop, Options
from pinchpoint.oracles import built_in_glitches
from pinchpoint.provisioning import DeviceProvider, provider_for

MAX_STEPS = 500


class _Found(Exception):
    pass


@dataclass
class Hunt:
    """An observer that ends the run at its first finding."""

    findings: Findings
    steps: int = 0
    faults: list[DeviceError] = field(default_factory=list)

    async def see(self, moment: Moment) -> bool:
        self.steps += moment.kind == "step"
        if self.findings.judge(moment.history, "desktop"):
            raise _Found
        return False

    def device_failed(self, error: DeviceError) -> None:
        self.faults.append(error)


@dataclass
class _Judge(Observer):
    findings: Findings
    until: str

    async def see(self, moment: Moment) -> int:
        new = self.findings.judge(moment.history, "desktop")
        if any(each.replay.signature.exception == self.until for each in new):
            raise _Found
        return 0


@dataclass(frozen=True)
class Ground:
    app: App
    devices: DeviceProvider
    device: Device

    async def hunt(self, activity: str, strategy: str = "dfs-rg", seed: int = 1) -> Hunt:
        hunt = Hunt(Findings(self.app, Start(activity), Desktop()))
        offered = STRATEGIES[strategy].offered
        relevance = Relevance(stored_analysis(self.app, Rules.REFINED), offered, refine=True)
        driver = Driver(
            *(self.device, Start(activity), Offers(relevance, Directions()), [hunt]),
            seed=seed,
            allowance=Allowance(Budget(max_steps=MAX_STEPS)),
        )
        with suppress(_Found, StepsSpent):
            await explore_depth_first(driver)
        return hunt

    async def glitches(
        self,
        activity: str,
        steps: int,
        first: Sequence[Move] = (),
        until: str = "",
        *,
        lifecycle: bool = False,
    ) -> Findings:
        """Takes the `first` moves, explores `until` that check speaks, and tries the controls."""
        findings = Findings(self.app, Start(activity), Desktop(), oracles=built_in_glitches())
        relevance = Relevance(stored_analysis(self.app, Rules.REFINED), refine=True)
        offers = Offers(relevance, Directions(lifecycle=lifecycle))
        driver = Driver(
            *(self.device, Start(activity), offers, [_Judge(findings, until)]),
            seed=1,
            allowance=Allowance(Budget(max_steps=steps)),
        )
        with suppress(_Found, StepsSpent):
            if first:
                await driver.restart()
            for move in first:
                await driver.act(move, "explore")
            await Campaign(may_leap=False).walk(driver)
        await triage(findings.all(), self.device)
        return findings


@asynccontextmanager
async def hunting_ground(apk: Path) -> AsyncIterator[Ground]:
    app = open_app(apk)
    devices = provider_for(app, Options(hooks="woven", counting=Counting(probes=False)), ())
    devices.prepare()
    async with devices.with_hooks() as booted:
        yield Ground(app, devices, booted.device)

"""The observer that has every scene judged, and keeps what is found."""

import logging
from collections.abc import Mapping
from contextlib import suppress

from pinchpoint.devices import Device
from pinchpoint.errors import DeviceError
from pinchpoint.explore import Driver, Moment, Observer
from pinchpoint.findings import Finding, Findings
from pinchpoint.findings.obstacles import Obstacles
from pinchpoint.findings.pictures import with_paths
from pinchpoint.runs import RunFolder

log = logging.getLogger(__name__)


class Judge(Observer):
    def __init__(
        self, findings: Findings, folder: RunFolder, devices: Mapping[int, Device]
    ) -> None:
        self._findings = findings
        self._folder = folder
        self._devices = devices
        self._device_name = ""
        self._obstacles = Obstacles()

    async def see(self, moment: Moment) -> bool:
        device = self._devices[moment.job]
        info = await device.describe()
        self._device_name = info.name
        gaps = moment.history.scene.outcome.gaps
        self._obstacles.see(moment.state, gaps, leaves_views_blank=info.leaves_views_blank)
        if moment.kind == "step":
            self._findings.rule_checks.count_step(moment.history)
        for finding in self._findings.judge(moment.history, info.name):
            # Most suspicions come to nothing, and the others are pictured when replayed.
            if not finding.needs_control:
                await self._keep(finding, device)
        return False

    async def cut_in(self, driver: Driver) -> bool:
        took_steps, broken = await self._findings.rule_checks.check(driver)
        for fault, way in broken:
            if new := self._findings.add_broken_rule(fault, way, self._device_name, driver.seed):
                await self._keep(new, driver.device)
        return took_steps

    async def _keep(self, finding: Finding, device: Device) -> None:
        signature = finding.replay.signature
        log.info("Found %s in %s", signature.exception, "".join(signature.frames[:1]))
        with suppress(DeviceError):  # The next launch replaces the device.
            finding.last_picture = with_paths(await device.screenshot(), finding.last_timeline)
        self._folder.write_finding(finding)

    def device_failed(self, error: DeviceError) -> None:
        self._findings.add_device_failure(str(error), self._device_name)

    def note_obstacles(self, coverage: float | None) -> None:
        """Call it once the walk is over. A death that shut the way speaks for itself."""
        named = {each.gap.rule for each in self._findings.limitations.values()}
        for gap in self._obstacles.in_the_way(coverage):
            if gap.rule not in named and self._obstacles.activity:
                self._findings.add_obstacle(gap, self._obstacles.activity, self._device_name)

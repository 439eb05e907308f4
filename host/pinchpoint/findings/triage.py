"""Confirms findings by replaying them from a clean start, on a device without hooks."""

import logging
from collections.abc import Iterable

from msgspec.structs import replace

from pinchpoint.devices import Device
from pinchpoint.errors import DeviceError
from pinchpoint.findings.collection import Finding
from pinchpoint.findings.replay import run_replay

log = logging.getLogger(__name__)


async def triage(findings: Iterable[Finding], device: Device) -> None:
    """Updates each finding as it goes, so that it can be cancelled at any point."""
    for finding in findings:
        log.info("Replaying %s without hooks", finding.id)
        try:
            await _confirm(finding, device)
        except DeviceError as error:
            log.warning("Could not replay %s: %s", finding.id, error)


async def _confirm(finding: Finding, device: Device) -> None:
    for steps in dict.fromkeys([finding.shortcut, finding.replay.steps]):
        result = await run_replay(replace(finding.replay, steps=steps), device)
        if result.recurred and result.failure is not None:
            finding.status = "confirmed"
            finding.replay = replace(finding.replay, steps=steps[: result.steps_done])
            finding.failure = result.failure  # This stack has the line numbers that hooks lose.
            return

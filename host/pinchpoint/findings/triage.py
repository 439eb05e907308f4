"""Confirms, shrinks and pictures findings, from clean starts on a device without hooks."""

import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial

import trio
from msgspec.structs import replace

from pinchpoint.devices import Device
from pinchpoint.errors import DeviceError
from pinchpoint.explore import Performed, Wait
from pinchpoint.explore.waiting import USUAL_WAIT
from pinchpoint.findings.aiming import aimed
from pinchpoint.findings.collection import Finding
from pinchpoint.findings.glitch_triage import triage_glitches
from pinchpoint.findings.pictures import Film, with_paths
from pinchpoint.findings.replay import Replay, run_replay
from pinchpoint.findings.shrinking import Shrinker, Trial

log = logging.getLogger(__name__)

_FURTHER_TRIES = 2
_SHORTER_WAITS_MS = (1000, 2000, 5000, 10_000, 20_000)
# Of a finding's time, so that some is left to check and picture the result.
_SHRINKING_SHARE = 0.7


class _OutOfTime(Exception):
    pass


async def triage(findings: Collection[Finding], device: Device) -> None:
    """Works until the enclosing deadline. Each finding is sound whenever that falls."""
    suspicions = [each for each in findings if each.needs_control]
    share = _SHRINKING_SHARE / 2 if suspicions else _SHRINKING_SHARE
    await _triage_sightings([each for each in findings if not each.needs_control], device, share)
    await triage_glitches(suspicions, device)


async def _triage_sightings(findings: Collection[Finding], device: Device, share: float) -> None:
    # Every finding gets its cheap chance before any gets a costly one. A hang costs a new device.
    queue = sorted(findings, key=lambda each: (each.known, each.fault.oracle.is_slow))
    for finding in queue:
        log.info("Replaying %s without hooks", finding.id)
        await _guarded(_confirm_quickly, finding, device)
    for finding in queue:
        if finding.status == "unconfirmed":
            await _guarded(_confirm_in_full, finding, device)
    confirmed = [each for each in queue if each.status == "confirmed"]
    for number, finding in enumerate(confirmed):
        log.info("Shrinking %s", finding.id)
        left_s = trio.current_effective_deadline() - trio.current_time()
        share_s = 0 if finding.known else share * left_s / (len(confirmed) - number)
        await _guarded(_polish, finding, device, trio.current_time() + share_s)


async def _guarded(
    work: Callable[..., Awaitable[None]], finding: Finding, device: Device, *more: float
) -> None:
    try:
        await work(finding, device, *more)
    except DeviceError as error:
        log.warning("Could not replay %s: %s", finding.id, error)


async def _confirm_quickly(finding: Finding, device: Device) -> None:
    for shortcut in finding.shortcuts:
        if await _recurs(finding, shortcut, device):
            finding.status = "confirmed"
            return


async def _confirm_in_full(finding: Finding, device: Device) -> None:
    has_failed_whole = finding.replay in finding.shortcuts
    for attempt in range(has_failed_whole, 1 + _FURTHER_TRIES):
        if await _recurs(finding, finding.replay, device):
            finding.status = "flaky" if attempt else "confirmed"
            return


async def _recurs(finding: Finding, replay: Replay, device: Device) -> bool:
    result = await run_replay(replay, device, [finding.fault.oracle])
    if result.fault is not None:
        finding.replay = replace(replay, steps=replay.steps[: result.steps_done])
        finding.fault = result.fault  # This stack has the line numbers that hooks lose.
    return result.recurred


async def _polish(finding: Finding, device: Device, shrink_until: float) -> None:
    """A smaller replay is kept only if it recurs every time. If none does, the finding is flaky."""

    async def trial(replay: Replay) -> int | None:
        if trio.current_time() >= shrink_until:
            raise _OutOfTime
        result = await run_replay(replay, device, [finding.fault.oracle])
        return result.steps_done if result.recurred else None

    shrinker = Shrinker(finding.replay, trial, partial(aimed, device))
    with suppress(_OutOfTime):
        if finding.overdue:
            shrinker.best = await _ending_in_a_wait(shrinker.best, [USUAL_WAIT], trial)
        # A hang takes many seconds each time, and rarely depends on a finger or a frame.
        await (shrinker.drop_steps() if finding.fault.oracle.is_slow else shrinker.shrink())
        if isinstance(last := shrinker.best.steps and shrinker.best.steps[-1].action, Wait):
            waits = [Wait(each) for each in _SHORTER_WAITS_MS if each < last.duration_ms]
            shrinker.best = await _ending_in_a_wait(shrinker.best, waits, trial)
    for replay in dict.fromkeys([shrinker.best, finding.replay]):
        if await _always_recurs(finding, replay, device):
            return
    finding.status = "flaky"


async def _ending_in_a_wait(replay: Replay, waits: list[Wait], trial: Trial) -> Replay:
    """With the first of the waits that does as well as its last step, which then only took time."""
    for wait in waits if replay.steps else ():
        last = Performed(wait, replay.steps[-1].activity)
        candidate = replace(replay, steps=(*replay.steps[:-1], last))
        if await trial(candidate) == len(candidate.steps):
            return candidate
    return replay


async def _always_recurs(finding: Finding, replay: Replay, device: Device) -> bool:
    film = Film(replay, device)
    for _ in range(0 if finding.fault.oracle.is_slow else _FURTHER_TRIES - 1):
        if not (await run_replay(replay, device, [finding.fault.oracle])).recurred:
            return False
    result = await run_replay(replay, device, [finding.fault.oracle], before_step=film.shoot)
    if result.fault is not None:
        finding.replay, finding.fault = replay, result.fault
        finding.pictures = film.pictures
        finding.last_picture = with_paths(await device.screenshot(), finding.last_timeline)
    return result.recurred

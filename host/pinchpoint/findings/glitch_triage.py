"""Tries the built-in glitches against their controls, and shrinks and pictures those that stand."""

import dataclasses
import logging
from collections.abc import Sequence
from contextlib import suppress

import trio
from msgspec.structs import replace

from pinchpoint.devices import Device
from pinchpoint.errors import DeviceError
from pinchpoint.explore import Performed
from pinchpoint.findings.collection import Finding
from pinchpoint.findings.pictures import Film, with_paths
from pinchpoint.findings.replay import Replay, ReplayResult, run_replay
from pinchpoint.findings.shrinking import Shrinker
from pinchpoint.oracles import Trail
from pinchpoint.oracles.controlled import Controlled, last_act

log = logging.getLogger(__name__)

# An app may have dozens of glitches, and each try starts it anew.
_MAX_TRIES_AT_SHRINKING = 40
_MAX_STEPS_IN_SHRINKING = 300
_SHRINKING_SHARE = 0.5


class _Enough(Exception):
    pass


async def triage_glitches(suspects: Sequence[Finding], device: Device) -> None:
    """Works until the enclosing deadline. The shortest ways come first."""
    confirmed: dict[object, _Case] = {}
    for finding in sorted(suspects, key=lambda each: (each.known, len(each.shortcuts[0].steps))):
        case = _Case(finding, device)
        if case.cause in confirmed:
            finding.dismissed = True
            continue
        log.info("Trying %s against its control", finding.id)
        try:
            if await case.confirm():
                confirmed[case.cause] = case
        except DeviceError as error:
            log.warning("Could not replay %s: %s", finding.id, error)
    for number, case in enumerate(confirmed.values()):
        left_s = trio.current_effective_deadline() - trio.current_time()
        try:
            await case.polish(_SHRINKING_SHARE * left_s / (len(confirmed) - number))
        except DeviceError as error:
            log.warning("Could not shrink a glitch: %s", error)


async def is_borne_out(replay: Replay, result: ReplayResult, device: Device) -> bool:
    """Whether the fault has recurred, and its control, if it has one, does not explain it."""
    if result.fault is None or not isinstance(result.fault.oracle, Controlled):
        return result.recurred
    return await _stands(result.fault.oracle, replay, result.trail, device)


async def _stands(oracle: Controlled, replay: Replay, trail: Trail, device: Device) -> bool:
    async def play(steps: Sequence[Performed]) -> Trail:
        return (await run_replay(replace(replay, steps=tuple(steps)), device, ())).trail

    act = last_act(trail)
    return act is not None and await oracle.stands(act, trail, play)


class _Case:
    def __init__(self, finding: Finding, device: Device) -> None:
        assert isinstance(finding.fault.oracle, Controlled)
        self._finding, self._oracle, self._device = finding, finding.fault.oracle, device
        self.cause = self._oracle.family, self._oracle.cause_of(finding.fault)

    async def confirm(self) -> bool:
        """One that does not recur, or that its control explains, is no glitch."""
        finding = self._finding
        for replay in finding.shortcuts:
            result = await self._play(replay)
            if result.recurred:
                replay = replace(replay, steps=replay.steps[: result.steps_done])
                if await self._stands(replay, result.trail) and await self._keep(replay):
                    finding.status = "confirmed"
                    return True
                if not self._oracle.needs_control:
                    break
        finding.dismissed = True
        return False

    async def polish(self, seconds: float) -> None:
        finding, until = self._finding, trio.current_time() + seconds
        tries = steps = 0
        latest: Trail = ()

        async def trial(replay: Replay) -> int | None:
            nonlocal tries, steps, latest
            is_spent = tries >= _MAX_TRIES_AT_SHRINKING or steps >= _MAX_STEPS_IN_SHRINKING
            if is_spent or finding.known or trio.current_time() >= until:
                raise _Enough
            result = await self._play(replay)
            tries, steps = tries + 1, steps + result.steps_done
            if not result.recurred:
                return None
            if self._oracle.needs_control and not await self._stands(replay, result.trail):
                return None
            latest = result.trail
            return result.steps_done

        shrinker = Shrinker(finding.replay, trial)
        with suppress(_Enough):
            await shrinker.shrink_way()
        if latest and (self._oracle.needs_control or await self._stands(shrinker.best, latest)):
            await self._keep(shrinker.best)

    async def _play(self, replay: Replay) -> ReplayResult:
        return await run_replay(replay, self._device, [self._oracle])

    async def _stands(self, replay: Replay, trail: Trail) -> bool:
        return await _stands(self._oracle, replay, trail, self._device)

    async def _keep(self, replay: Replay) -> bool:
        """Plays it once more, for its pictures, and makes it the finding's if it recurs."""
        finding, film = self._finding, Film(replay, self._device)
        result = await run_replay(replay, self._device, [self._oracle], before_step=film.shoot)
        if (fault := result.fault) is None or result.steps_done < len(replay.steps):
            return False
        after = with_paths(await self._device.screenshot(), None)
        message = f"{fault.message} {self._oracle.contrast}"
        finding.replay, finding.fault = replay, dataclasses.replace(fault, message=message)
        finding.pictures, finding.last_picture = film.pictures, after
        before = film.pictures.get(len(replay.steps) - fault.span + 1, b"")
        finding.before_and_after = [with_paths(each, None) for each in fault.pictures] or [
            before,
            after,
        ]
        return True

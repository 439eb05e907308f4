"""A replay: the steps from a clean start to a failure."""

import os
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from pinchpoint.devices import Device, Exit, Failure, Intent
from pinchpoint.devices.masking import Mask
from pinchpoint.explore import (
    BlindTouch,
    Performed,
    Scene,
    Start,
    Touch,
    Type,
    fitted,
    seek,
)
from pinchpoint.explore.actions import Interrupted, Wielded, is_leap
from pinchpoint.explore.waiting import LAST_WAIT, wait_for
from pinchpoint.findings.lasting import lasting_glitch
from pinchpoint.findings.rule_checks import driver_on
from pinchpoint.gestures.editing import check_possible
from pinchpoint.options import DESKTOP, Desktop
from pinchpoint.oracles import Crash, Fault, Hang, Oracle, Signature, Trail, is_glitch
from pinchpoint.oracles.rules import Rule


class Replay(Desktop, frozen=True, kw_only=True):
    """It has the options of the desktop device on which it was found."""

    format: int = 1
    package: str
    app: str
    """The path of the app, as it was explored."""
    app_sha256: str
    activity: str
    """Where the app is started."""
    intent: Intent | None = None
    """What it is started with, if not by the launcher."""
    hurried_start: bool = False
    """The first step comes before the app has settled."""
    device: str = DESKTOP
    """Where the failure was seen."""
    secret_names: tuple[str, ...] = ()
    """The run's secret variables. The app may show a secret that no step here types."""
    signature: Signature
    retraced: Signature | None = None
    """The signature in the source's names, which outlasts R8's renaming in later builds."""
    steps: tuple[Performed, ...]
    rule_seed: int | None = None
    """For a broken rule, the seed of its own gestures. It is checked after the last step."""

    def secrets(self) -> set[str]:
        """Raises `InputError` if one that is typed is missing from the environment."""
        typed = (step.action.value for step in self.steps if isinstance(step.action, Type))
        given = {value for name in self.secret_names if (value := os.environ.get(name))}
        return given | {value.read() for value in typed if value.env is not None}

    def check(self) -> None:
        """Raises `ValueError` if a step could not be sent to a device."""
        for number, step in enumerate(self.steps, 1):
            if isinstance(step.action, Touch | Type | BlindTouch | Interrupted | Wielded):
                if step.bounds is None or step.timeline is None:
                    raise ValueError(f"step {number} lacks its bounds or its timeline")
                try:
                    check_possible(replace(step.timeline, pause_ms=step.pause_ms))
                except ValueError as error:
                    raise ValueError(f"in step {number}, {error}") from error


@dataclass(frozen=True)
class ReplayResult:
    steps_done: int
    fault: Fault | None
    """The replay's own, if it recurred."""
    failure: Failure | None
    """Of any kind and anybody's fault."""
    exit: Exit | None = None
    trail: Trail = ()
    applied: bool = True
    """False if it is a rule's, and the rule did not apply or could not be carried out."""

    @property
    def recurred(self) -> bool:
        return self.fault is not None


async def run_replay(
    replay: Replay,
    device: Device,
    oracles: Sequence[Oracle] = (Crash(), Hang()),
    *,
    seeking: bool = False,
    before_step: Callable[[int, Performed], Awaitable[None]] | None = None,
) -> ReplayResult:
    """Stops once the fault recurs or the app dies, or at a step whose view is not on the screen.

    With `seeking`, a missing view is waited for, scrolled to, or taken to have been renamed, and
    work that the last step left pending is waited for too. Another build may differ in all that.
    """
    outcome = await device.launch(replay.activity, replay.hurried_start, replay.intent)
    trail: list[Scene] = []

    def judged(scene: Scene) -> Fault | None:
        trail.append(scene)
        return _own_fault(replay, trail, oracles, loosely=seeking)

    fault = judged(Scene(outcome, settled=not replay.hurried_start))
    done = 0
    for step in () if fault else replay.steps:
        if seeking:
            shown = outcome.screen.windows and await fitted(step, device, outcome.screen)
            if outcome.pending and not shown:
                outcome = await device.observe(wait_for(outcome.pending).duration_ms)
            step, outcome = await seek(step, device, outcome)
        comes_back = is_leap(step.action)
        can_go_on = outcome.screen.windows or (comes_back and not (outcome.failure or outcome.exit))
        ready = await fitted(step, device, outcome.screen) if can_go_on else None
        if ready is None:
            fault = _own_fault(replay, [Scene(outcome)], oracles) if outcome.failure else None
            break
        if before_step is not None:
            await before_step(done, ready)
        before, outcome = outcome.screen, await ready.send(device)
        done += 1
        if fault := judged(Scene(outcome, ready, before, not ready.hurried)):
            break
    if replay.rule_seed is not None and done == len(replay.steps) and outcome.screen.windows:
        return await _check_rule(replay, replay.rule_seed, device, oracles, trail)
    if seeking and done == len(replay.steps) and outcome.screen.windows and not fault:
        wait = wait_for(outcome.pending) if outcome.pending else LAST_WAIT
        last, before = Performed(wait, outcome.screen.activity), outcome.screen
        outcome = await last.send(device)
        fault = judged(Scene(outcome, last, before))
    return ReplayResult(done, fault, outcome.failure, outcome.exit, trail)


async def _check_rule(
    replay: Replay, seed: int, device: Device, oracles: Sequence[Oracle], trail: Trail
) -> ReplayResult:
    name, outcome, done = replay.signature.exception, trail[-1].outcome, len(replay.steps)
    rule = next((each for each in oracles if isinstance(each, Rule) and each.name == name), None)
    driver = driver_on(device, outcome, Start(replay.activity, replay.intent), seed)
    mask = Mask(replay.secrets())
    is_there = (outcome.screen.activity,) == replay.signature.frames
    if rule is None or not is_there or not await rule.applies(driver, mask):
        return ReplayResult(done, None, None, trail=trail, applied=False)
    ruling, fault = await rule.check(driver, mask)
    last = driver.history.scene.outcome
    return ReplayResult(done, fault, last.failure, last.exit, trail, ruling.result != "unfinished")


def _own_fault(
    replay: Replay, trail: Trail, oracles: Sequence[Oracle], *, loosely: bool = False
) -> Fault | None:
    """`loosely`, a glitch's view may be of a class that R8 has since renamed."""
    if (failure := trail[-1].outcome.failure) and failure.gap:
        return None
    stored = replay.signature
    for fault in filter(None, (each.judge_trail(trail) for each in oracles)):
        may_be_renamed = loosely and is_glitch(stored)
        is_alike = may_be_renamed and lasting_glitch(stored) == lasting_glitch(fault.signature)
        if is_alike or fault.oracle.recurs(stored, fault):
            return fault
    return None

"""The `replay` command as a function."""

import logging
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pinchpoint.errors import InputError
from pinchpoint.findings import Replay, ReplayResult, run_replay
from pinchpoint.findings.limitations import explanation_of
from pinchpoint.findings.retracing import check_mapping, retrace
from pinchpoint.options import Counting, Desktop, Options
from pinchpoint.oracles import (
    Crash,
    Hang,
    Oracle,
    is_glitch,
    oracle_of,
    stack_text,
)
from pinchpoint.provisioning import open_target, provider_for
from pinchpoint.provisioning.interrupts import blocking, run_async
from pinchpoint.runs import read_replay
from pinchpoint.scripting.plugins import glitch_oracles

log = logging.getLogger(__name__)


def replay(
    file: str | Path,
    *,
    app: str | Path | None = None,
    mapping: str | Path | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Plays a finding's `replay.json` from a clean start without hooks, on `app` if one is given.

    The other arguments are the command's own flags. The result has `recurred`; a `verdict` as a
    run has, and its `reason`; `steps` and `steps_done`; `blocked_at`, the step whose view was not
    on the screen, or None; and the `stack` of whatever failure occurred, or None.
    """
    stored = read_replay(Path(file))
    if mapping is not None:
        check_mapping(Path(mapping))
    chosen = _options(options, stored)
    oracles = _oracles(stored, chosen.plugin)
    if app is None and not Path(stored.app).exists():
        raise InputError(f"{stored.app} is no longer there; name the app with --app")
    opened = open_target(stored.app if app is None else app, chosen)
    if opened.package != stored.package:
        raise InputError(f"{file} is for {stored.package}, not {opened.package}; give that app")
    devices = provider_for(opened, chosen, stored.secrets())
    blocking(devices.prepare)

    async def play() -> ReplayResult:
        log.info("Replaying %d steps on %s", len(stored.steps), chosen.device)
        async with devices.without_hooks() as booted:
            return await run_replay(stored, booted, oracles, seeking=True)

    result = run_async(play)
    failure, recurred = result.failure, result.recurred
    if failure is not None and failure.gap is None and mapping is not None:
        (failure,) = retrace([failure], Path(mapping))
        fault = oracle_of(failure).fault_of(failure)
        recurred |= fault.oracle.recurs(stored.retraced or stored.signature, fault)
    remaining = stored.steps[result.steps_done :]
    is_blocked = remaining and not (recurred or failure or result.exit)
    blocked_at = str(remaining[0].action) if is_blocked else None
    done = f"{result.steps_done} of {len(stored.steps)} steps"
    if recurred:
        verdict, reason = "failed", f"The finding recurred after {done}."
        reason += f" {result.fault.message}" if result.fault and not failure else ""
    elif obstacle := _obstacle(result, blocked_at, done):
        verdict, reason = "incomplete", f"{obstacle}, so the finding may still be there."
    else:
        verdict, reason = "passed", f"The finding did not recur in {done}."
    return {
        "recurred": recurred,
        "verdict": verdict,
        "reason": reason,
        "steps": len(stored.steps),
        "steps_done": result.steps_done,
        "blocked_at": blocked_at,
        "stack": stack_text(failure) if failure else None,
    }


def _oracles(stored: Replay, plugin: str | None) -> list[Oracle]:
    """A replay may come from anyone, so it never names code to run."""
    added, check = glitch_oracles(plugin), stored.signature.exception
    if is_glitch(stored.signature) and check not in added:
        finder = "oracle" if stored.rule_seed is None else "rule"
        raise InputError(
            f"this glitch was found by the {finder} {check}; give its file to --plugin"
        )
    return [Crash(), Hang(), *added.values()]


def _obstacle(result: ReplayResult, blocked_at: str | None, done: str) -> str | None:
    if result.failure is not None and result.failure.gap is not None:
        return f"The app was ended after {done} because {explanation_of(result.failure.gap.rule)}"
    if result.failure is not None:
        return f"The app failed in another way after {done}"
    if result.exit is not None:
        return f"The app's process ended after {done}"
    if blocked_at is not None:
        return (
            f"Step {result.steps_done + 1} could not be performed, "
            f"as its view is not on the screen ({blocked_at})"
        )
    return None if result.applied else f"After {done}, the rule did not apply or could not finish"


def _options(given: dict[str, Any], stored: Replay) -> Options:
    """Where to run the app, and how far to trust it, is the user's to say, never the file's."""
    Options.check_taken_by("replay", given)
    bare = Options(hooks="off", counting=Counting(probes=False))
    wanted = bare.overridden(given)
    if wanted.address.may_be_desktop:
        bare = replace(bare, desktop=Desktop.taken_from(stored))
    elif not wanted.phone.attach:  # A phone has its own screen and the rest.
        bare = replace(bare, desktop=Desktop(dark=stored.dark, font_scale=stored.font_scale))
    return bare.overridden(given)

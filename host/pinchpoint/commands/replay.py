"""The `replay` command as a function."""

import logging
from pathlib import Path
from typing import Any

from pinchpoint.apk import open_app
from pinchpoint.errors import InputError
from pinchpoint.findings import ReplayResult, run_replay, stack_text
from pinchpoint.interrupts import blocking, run_async
from pinchpoint.options import Options
from pinchpoint.provisioning import devices_for
from pinchpoint.runs import read_replay

log = logging.getLogger(__name__)


def replay(
    file: str | Path,
    *,
    app: str | Path | None = None,
    sandbox: bool | None = None,
    allow_network: bool | None = None,
) -> dict[str, Any]:
    """Plays a finding's `replay.json` from a clean start without hooks, on `app` if one is given.

    The result has `recurred`; `steps` and `steps_done`; `blocked_at`, the step whose view was not
    on the screen, or None; and the `stack` of whatever failure occurred, or None.
    """
    stored = read_replay(Path(file))
    if app is None and not Path(stored.app).exists():
        raise InputError(f"{stored.app} is no longer there; name the app with --app")
    opened = open_app(Path(stored.app if app is None else app))
    if opened.package != stored.package:
        raise InputError(f"{file} is for {stored.package}, not {opened.package}; give that app")
    # How far to trust the app is the user's to say, never the file's.
    options = Options(hooks="off", probes=False).overridden(
        {"screen": stored.screen, "locale": stored.locale, "data": stored.data}
        | {"sandbox": sandbox, "allow_network": allow_network}
    )
    devices = devices_for(opened, options, stored.secrets())
    blocking(devices.prepare)

    async def play() -> ReplayResult:
        log.info("Replaying %d steps on the desktop device", len(stored.steps))
        async with devices.without_hooks() as device:
            return await run_replay(stored, device)

    result = run_async(play)
    remaining = stored.steps[result.steps_done :]
    return {
        "recurred": result.recurred,
        "steps": len(stored.steps),
        "steps_done": result.steps_done,
        "blocked_at": str(remaining[0].action) if remaining and not result.failure else None,
        "stack": stack_text(result.failure) if result.failure else None,
    }

"""A run whose steps come from Monkey, ours or the phone's."""

import logging
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pinchpoint.apk import App
from pinchpoint.commands.run import Run
from pinchpoint.config import Config
from pinchpoint.errors import InputError
from pinchpoint.monkey import Monkey, SystemMonkey, targets_of

log = logging.getLogger(__name__)

# Monkey never runs out of things to try. The paper stops it after this long without a gain.
_PLATEAU = "5m"
_NOT_ON_ADB = ("desktop", "grpc://", "grpcs://")


def run_monkey(app: App, out: Path, config: Config) -> dict[str, Any]:
    if config.strategy == "system-monkey" and config.device.startswith(_NOT_ON_ADB):
        raise InputError("only a phone has a Monkey of its own; give its serial to --device")
    if not any((config.count, config.max_steps, config.time, config.plateau)):
        config = replace(config, plateau=_PLATEAU)
    targets = targets_of(app)
    if config.pct_permission and not targets.permissions:
        raise InputError(f"{app.package} asks for no run-time permission; leave out pct-permission")
    run = Run(app, out, config)

    def must_stop() -> bool:
        for finding in run.recorder.findings.of_app.values():
            hung = finding.failure.kind == "anr"
            if not (config.ignore_timeouts if hung else config.ignore_crashes):
                flag = "--ignore-timeouts" if hung else "--ignore-crashes"
                log.info("Stopping here, as Monkey does without %s", flag)
                return True
        return False

    monkey: Monkey | SystemMonkey
    if config.strategy == "system-monkey":
        monkey = SystemMonkey(config, app.package, must_stop)
    else:
        monkey = Monkey(config, targets.or_else(run.activity), must_stop)
    summary = run.execute(monkey.walk) | {"monkey": monkey.summary()}
    run.folder.write_summary(summary)
    return summary

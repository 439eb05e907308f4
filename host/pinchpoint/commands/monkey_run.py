"""A run whose steps come from Monkey, ours or the phone's."""

import logging
from pathlib import Path
from typing import Any

from pinchpoint.apk import App
from pinchpoint.commands.run import Run
from pinchpoint.config import Config
from pinchpoint.errors import InputError
from pinchpoint.monkey import Monkey, SystemMonkey, targets_of

log = logging.getLogger(__name__)

# Monkey never runs out of things to try. The paper stops it after this long without a gain.
_PLATEAU = "5m"


def run_monkey(app: App, out: Path, config: Config) -> dict[str, Any]:
    if config.strategy == "system-monkey" and not config.address.is_local_phone:
        raise InputError("only a phone has a Monkey of its own; give its serial to --device")
    budget = config.budget
    if not any((config.monkey.count, budget.max_steps, budget.time, budget.plateau)):
        config = config.overridden({"plateau": _PLATEAU})
    targets = targets_of(app)
    if config.monkey.pct_permission and not targets.permissions:
        raise InputError(f"{app.package} asks for no run-time permission; leave out pct-permission")
    run = Run(app, out, config)

    def must_stop() -> bool:
        for finding in run.recorder.findings.of_app.values():
            hung = finding.failure.kind == "anr"
            if not (config.monkey.ignore_timeouts if hung else config.monkey.ignore_crashes):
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

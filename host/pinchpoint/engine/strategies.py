"""Starts the walk that a strategy's row names."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import assert_never

from pinchpoint.analysis.effects import HandlerEffects
from pinchpoint.apk import App
from pinchpoint.apk.exported import exported_activities
from pinchpoint.apk.program import Reader
from pinchpoint.config import Config
from pinchpoint.engine.exploration import Walk
from pinchpoint.engine.run import Run
from pinchpoint.errors import InputError
from pinchpoint.explore import Campaign, explore_depth_first
from pinchpoint.explore.intents import intents_for
from pinchpoint.monkey import Monkey, SystemMonkey, targets_of
from pinchpoint.options import STRATEGIES
from pinchpoint.oracles import Glitch, Hang
from pinchpoint.runs import Summary

log = logging.getLogger(__name__)

# Monkey never runs out of things to try. The paper stops it after this long without a gain.
_PLATEAU = "5m"


@dataclass(frozen=True)
class Additions:
    """What a user has added to our own oracles and strategies."""

    oracles: tuple[Glitch, ...] = ()
    walks: Mapping[str, Callable[[Run], Walk]] = field(default_factory=dict)

    def check_strategy(self, name: str) -> None:
        if name not in (known := [*STRATEGIES, *self.walks]):
            raise InputError(
                f"there is no `strategy` {name!r}; use one of {', '.join(known)}, "
                "or give the --plugin that has it"
            )


def execute_strategy(app: App, out: Path, config: Config, additions: Additions) -> Summary:
    additions.check_strategy(config.strategy)
    match config.traits.walk:
        case "depth first":
            run = Run(app, out, config, additions.oracles, analyses_later=True)
            return run.execute(explore_depth_first)
        case "guided":
            run = Run(app, out, config, additions.oracles, analyses_later=True)
            return run.execute(campaign_for(app, run, config))
        case "monkey" | "system monkey":
            return _execute_monkey(app, out, config, additions)
        case "script":
            run = Run(app, out, config, additions.oracles)
            return run.execute(additions.walks[config.strategy](run))
        case other:
            assert_never(other)


def campaign_for(app: App, run: Run, config: Config) -> Walk:
    """A run that is told where to start keeps to what can be reached from there."""
    made: list[Campaign] = []

    def make(read: Reader) -> None:
        effects_of = HandlerEffects(partial(read, app)).of
        if config.activity is None and config.link is None:
            intents = intents_for(app, config.directions.avoids_activity, read)
            made.append(Campaign(intents, effects_of=effects_of))
        else:
            may_leap = run.start.activity in {each.name for each in exported_activities(app)}
            made.append(Campaign(may_leap=may_leap, effects_of=effects_of))

    run.groundwork.add(make, keeps_reading=True)
    return lambda driver: made[0].walk(driver)


def _execute_monkey(app: App, out: Path, config: Config, additions: Additions) -> Summary:
    is_phones = config.traits.sends_its_own_steps
    if is_phones and not config.address.is_local_phone:
        raise InputError("only a phone has a Monkey of its own; give its serial to --device")
    budget = config.budget
    if not any((config.monkey.count, budget.max_steps, budget.time, budget.plateau)):
        config = config.overridden({"plateau": _PLATEAU})
    targets = targets_of(app)
    if config.monkey.pct_permission and not targets.permissions:
        raise InputError(f"{app.package} asks for no run-time permission; leave out pct-permission")
    run = Run(app, out, config, additions.oracles, analyses_later=True)

    def must_stop() -> bool:
        for finding in run.findings.of_app.values():
            hung = isinstance(finding.fault.oracle, Hang)
            if not (config.monkey.ignore_timeouts if hung else config.monkey.ignore_crashes):
                flag = "--ignore-timeouts" if hung else "--ignore-crashes"
                log.info("Stopping here, as Monkey does without %s", flag)
                return True
        return False

    monkey: Monkey | SystemMonkey
    if is_phones:
        monkey = SystemMonkey(config, app.package, must_stop)
    else:
        monkey = Monkey(config, targets.or_else(run.start.activity), must_stop)
    return run.execute(monkey.walk, monkey=monkey.summary)

"""Our Monkey, which runs on any device."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from msgspec.structs import replace

from pinchpoint.explore import Driver, Performed, StepsSpent, Wait
from pinchpoint.monkey.events import Events
from pinchpoint.monkey.targets import Targets
from pinchpoint.options import Options
from pinchpoint.options.monkey_mix import Category, shares_from

_MAX_FAILED_LAUNCHES = 3


class Monkey:
    def __init__(self, options: Options, targets: Targets, must_stop: Callable[[], bool]) -> None:
        self._options = options
        self._must_stop = must_stop
        self._random = Random(options.seed)
        self._shares = shares_from(options.monkey.given_shares)
        self._events = Events(self._shares, targets, self._random)
        self._drawn = Counter[Category]()
        self._injected = 1  # Monkey counts the launch that it begins with.

    async def walk(self, driver: Driver) -> None:
        while await bring_to_front(driver, self._must_stop):
            if (
                self._options.monkey.count is not None
                and self._injected >= self._options.monkey.count
            ):
                raise StepsSpent
            if await driver.between_moves():
                continue
            event = self._events.draw((await driver.device.describe()).touch.screen)
            pause = [self._pause()] if event.throttled and self._options.monkey.throttle else []
            for number, step in enumerate([*event.steps, *pause]):
                if driver.state is None:
                    break
                await driver.take(replace(step, activity=driver.state.screen.activity))
                if number == 0:
                    self._drawn[event.category] += 1
                    self._injected += event.cost

    def summary(self) -> dict[str, Any]:
        return {
            "implementation": "pinchpoint",
            "events": self._injected,
            "shares": {name: round(share, 3) for name, share in self._shares.items()},
            "drawn": {name: self._drawn[name] for name in self._shares},
        }

    def _pause(self) -> Performed:
        longest = self._options.monkey.throttle
        shortest = 1 if self._options.monkey.randomize_throttle else longest
        return Performed(Wait(self._random.randint(shortest, longest)), "")


async def bring_to_front(driver: Driver, must_stop: Callable[[], bool]) -> bool:
    """An app that has gone is started again at once, so no event is spent on a home screen."""
    for _ in range(_MAX_FAILED_LAUNCHES):
        if driver.state is not None or must_stop():
            break
        await driver.restart()
    return driver.state is not None

"""A team's own rule: wherever its precondition holds, it takes steps and asserts their effect."""

from abc import abstractmethod
from typing import Literal, NamedTuple

from pinchpoint.devices.masking import Mask
from pinchpoint.explore import Driver, Performed
from pinchpoint.oracles.glitches import GLITCH, Glitch
from pinchpoint.oracles.oracle import Fault
from pinchpoint.oracles.signatures import Signature

_MAX_MESSAGE_CHARS = 4000


class Ruling(NamedTuple):
    result: Literal["held", "broken", "unfinished"]
    """It is unfinished if a view that it needs is missing, or if the app died under it."""
    why: str = ""


class Rule(Glitch):
    """One fault for each activity in which it breaks. No scene alone can show that."""

    def __init__(self, name: str) -> None:
        super().__init__(name, lambda scene: None)

    @abstractmethod
    async def applies(self, driver: Driver, mask: Mask) -> bool: ...

    @abstractmethod
    async def play(self, driver: Driver, mask: Mask) -> Ruling: ...

    async def check(self, driver: Driver, mask: Mask) -> tuple[Ruling, Fault | None]:
        """The app must be in front. `mask` keeps secrets out of what the rule says."""
        assert driver.state is not None
        activity, history, first = driver.state.screen.activity, driver.history, len(driver.history)
        ruling = await self.play(driver, mask)
        steps = history[first:] + (driver.history if driver.history is not history else [])
        if any(each.error or each.outcome.failure or each.outcome.exit for each in steps):
            return Ruling("unfinished", "the app's process ended"), None
        if ruling.result != "broken":
            return ruling, None
        taken: tuple[Performed, ...] = tuple(each.performed for each in steps)
        signature = Signature(GLITCH, self.name, (activity,))
        return ruling, Fault(self, signature, ruling.why[:_MAX_MESSAGE_CHARS], taken=taken)

"""What every oracle does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from pinchpoint.devices import Failure
from pinchpoint.explore import Performed, Scene
from pinchpoint.oracles.signatures import Signature

Trail = Sequence[Scene]
"""A launch, and every step since."""


@dataclass(frozen=True)
class Fault:
    oracle: "Oracle"
    signature: Signature
    message: str
    failure: Failure | None = None
    """The evidence, if the app died."""
    span: int = 1
    """How many steps ago the step at fault was, counting the last as one."""
    lead_up: int = 0
    """How many steps before that one it needs, though they may have led nowhere."""
    pictures: tuple[bytes, ...] = ()
    """Of before and after, if it shows only while fingers are down."""
    taken: tuple[Performed, ...] = ()
    """The steps that its oracle took itself, as a rule does."""


class Oracle(ABC):
    is_slow = False
    """Whether each sighting takes many seconds, so that a replay is worth sparing."""

    @abstractmethod
    def judge(self, scene: Scene) -> Fault | None: ...

    def judge_trail(self, trail: Trail) -> Fault | None:
        """For an oracle that needs more than the latest scene."""
        return self.judge(trail[-1])

    def spot(self, trail: Trail) -> Fault | None:
        """While exploring. It may use what earlier trails showed, to raise fewer suspicions."""
        return self.judge_trail(trail)

    def recurs(self, stored: Signature, fault: Fault) -> bool:
        """Whether a fault that it has found is the one that a replay was stored for."""
        return stored == fault.signature

    def is_same(self, one: Fault, other: Fault) -> bool:
        """For two of its faults in one run."""
        return one.signature == other.signature

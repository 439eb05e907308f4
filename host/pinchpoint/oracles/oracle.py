"""What every oracle does."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from pinchpoint.devices import Failure
from pinchpoint.explore import Scene
from pinchpoint.oracles.signatures import Signature


@dataclass(frozen=True)
class Fault:
    oracle: "Oracle"
    signature: Signature
    message: str
    failure: Failure | None = None
    """The evidence, if the app died."""


class Oracle(ABC):
    is_slow = False
    """Whether each sighting takes many seconds, so that a replay is worth sparing."""

    @abstractmethod
    def judge(self, scene: Scene) -> Fault | None: ...

    def recurs(self, stored: Signature, fault: Fault) -> bool:
        """Whether a fault that it has found is the one that a replay was stored for."""
        return stored == fault.signature

    def is_same(self, one: Fault, other: Fault) -> bool:
        """For two of its faults in one run."""
        return one.signature == other.signature

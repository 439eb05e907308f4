"""Oracles for faults that the app lives through."""

from collections.abc import Callable

from pinchpoint.explore import Scene
from pinchpoint.oracles.oracle import Fault, Oracle
from pinchpoint.oracles.signatures import Signature

GLITCH = "glitch"
_MAX_MESSAGE_CHARS = 4000

Check = Callable[[Scene], str | None]
"""Says what is wrong, if anything is."""


class Glitch(Oracle):
    """One glitch for each activity in which its check complains."""

    def __init__(self, name: str, check: Check) -> None:
        self.name = name
        self._check = check

    def judge(self, scene: Scene) -> Fault | None:
        screen = scene.outcome.screen
        if not (screen.windows and scene.settled and (complaint := self._check(scene))):
            return None
        signature = Signature(GLITCH, self.name, (screen.activity,))
        return Fault(self, signature, complaint[:_MAX_MESSAGE_CHARS])


def is_glitch(signature: Signature) -> bool:
    return signature.kind == GLITCH

"""What to call a stored fault, of which only its oracle's kind and its exception are known."""

from typing import NamedTuple

from pinchpoint.devices import FailureKind
from pinchpoint.oracles.built_in import TITLES
from pinchpoint.oracles.glitches import GLITCH


class Wording(NamedTuple):
    badge: str
    title: str
    subject: str
    """For the start of a sentence."""


def wording_of(kind: str, exception: str) -> Wording:
    name = exception.rpartition(".")[2]
    if kind == FailureKind.ANR:
        return Wording("ANR", "App not responding", "A hang")
    if kind == GLITCH:
        return Wording(kind, TITLES.get(name, name), f"The glitch {name}")
    return Wording(kind, name, f"A crash with {name}")

"""How the tracer names objects and the calls that it is inside."""

from dataclasses import dataclass
from typing import NamedTuple

from pinchpoint.analysis.tracing.flow import Flow
from pinchpoint.apk.bytecode import Instruction
from pinchpoint.apk.program import Method


@dataclass(frozen=True, eq=False, slots=True)
class Frame:
    """A method, with what is known of how it was called. The tracer keeps one of each."""

    method: Method
    flow: Flow
    this: "Object | None"
    caller: "Site | None"
    depth: int


class Site(NamedTuple):
    """An instruction in a frame."""

    frame: Frame
    at: int

    @property
    def instruction(self) -> Instruction:
        return self.frame.flow.instructions[self.at]


class Object(NamedTuple):
    type: str
    site: Site | None = None
    """Where it was instantiated, if that could be traced."""
    exact: bool = False
    """Whether `type` is its class, rather than one of its supertypes."""
    view_id: str = ""


Origin = Object | int
"""What a register may hold: an object or a constant. An unknown number is an `Object` too."""


def may_be_same(first: Object, second: Object) -> bool:
    """For objects of related types. Only what is known can tell two apart."""
    if first.view_id and second.view_id:
        return first.view_id == second.view_id
    if first.exact and second.exact and first.type != second.type:
        return False
    return _may_be_same_site(first.site, second.site)


def _may_be_same_site(first: Site | None, second: Site | None) -> bool:
    if first is None or second is None or first == second:
        return True
    one, other = first.frame, second.frame
    return (
        first.at == second.at
        and one.method is other.method
        and (one.this is None or other.this is None or may_be_same(one.this, other.this))
        and _may_be_same_site(one.caller, other.caller)
    )

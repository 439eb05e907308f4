"""The lambdas that a call is given, and which optional callback each one is."""

from collections.abc import Sequence
from typing import NamedTuple

from pinchpoint.analysis.tracing import Object, Site, Tracer
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.program import Program
from pinchpoint.gestures.kinds import Kind

_MAX_DEPTH = 6


class Argument(NamedTuple):
    type: str
    site: Site
    source: int


class Found(NamedTuple):
    """One gesture of one call."""

    kind: Kind
    rule: str
    lambdas: tuple[Object, ...] = ()
    """What may be given the gesture."""
    assumed: bool = False


def arguments_of(site: Site) -> list[Argument]:
    """Of a call, or of a new object's constructor, which R8 may have inlined."""
    frame, flow = site.frame, site.frame.flow
    if site.instruction.op is Op.INVOKE:
        first = site.instruction.variant != "static"
        types = enumerate(site.instruction.operand.parameters, first)
        return [Argument(name, site, source) for source, name in types]
    found = []
    for at in range(site.at + 1, len(flow.instructions)):
        each = flow.instructions[at]
        if each.op is Op.PUT and len(each.sources) == 2 and site.at in flow.roots(at, 1):
            found.append(Argument(each.operand.type, Site(frame, at), 0))
        elif each.variant == "direct" and site.at in flow.roots(at, 0):
            found += arguments_of(Site(frame, at))
            if each.operand.owner == site.instruction.operand:
                break
    return found


def is_function(program: Program, name: str) -> bool:
    return arity(program, name) is not None


def arity(program: Program, name: str) -> int | None:
    """Of one of Kotlin's function types, or of a lambda's class, to which R8 narrows them."""
    for each in map(program.classes.get, sorted(program.supertypes(name))):
        if each and each.is_interface and len(each.methods) == 1:
            (method,) = each.methods.values()
            if {method.ref.returns, *method.ref.parameters} == {"java.lang.Object"}:
                return len(method.ref.parameters)
    return None


def callbacks(tracer: Tracer, site: Site, parameters: int | None = None) -> list[list[Object]]:
    """What is given for each callback, or each with so many parameters. Nothing stands for null."""
    return [tracer.objects(e.site, e.source, quick=True) for e in _slots(tracer, site, parameters)]


def with_most_callbacks(tracer: Tracer, site: Site, parameters: int) -> Site:
    """R8 removes a parameter that no caller gives, but a call further in may still have it."""
    best, each = site, site.instruction
    method = (
        tracer.program.resolve(each.operand.owner, each.operand.signature)
        if each.variant == "static"
        else None
    )
    if method and site.frame.depth < _MAX_DEPTH:
        frame = tracer.frame(method, None, site)
        for at, _ in (*frame.flow.matching(Op.INVOKE), *frame.flow.matching(Op.NEW)):
            inner = Site(frame, at)
            if _slots(tracer, inner, parameters) and inner.instruction.variant != "direct":
                inner = with_most_callbacks(tracer, inner, parameters)
                best = max(best, inner, key=lambda one: len(_slots(tracer, one, parameters)))
    return best


def _slots(tracer: Tracer, site: Site, parameters: int | None) -> list[Argument]:
    functions = (each for each in arguments_of(site) if is_function(tracer.program, each.type))
    return [each for each in functions if parameters in (None, arity(tracer.program, each.type))]


def given(
    slots: list[list[Object]], kinds: Sequence[Kind], rule: str, assumed: bool = False
) -> list[Found]:
    return [
        Found(kind, rule, tuple(objects), assumed)
        for kind, objects in zip(kinds, slots, strict=False)
        if objects
    ]


def handler_of(objects: Sequence[Object]) -> str:
    return next((each.type for each in objects if each.exact), "")

"""Which of the app's code ran during one gesture, and whether that code does anything."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pinchpoint.analysis.tracing.flow import Flow
from pinchpoint.apk.bytecode import Instruction, Op
from pinchpoint.apk.program import Method, Program
from pinchpoint.coverage import Meter, probe_map
from pinchpoint.coverage.hits import clear_hits, hit_files, read_hits, union

Ran = frozenset[int]
"""Probes of the app's own code."""

EVENT = "android.view.MotionEvent"
# A handler that only looks at an event, or logs it, has not handled it.
_ONLY_LOOK = (
    *(EVENT, "java.lang.Math", "java.lang.StringBuilder"),
    *("android.util.Log", "kotlin.jvm.internal."),
)
_QUESTIONS = ("get", "is", "has", "contains", "equals", "size", "valueOf", "indexOf", "pointTo")
_CALL_DEPTH = 3


class Probing(NamedTuple):
    map_file: Path
    folder: Path
    meter: Meter


def acts(each: Instruction) -> bool:
    if each.op is not Op.INVOKE:
        return each.op in (Op.PUT, Op.ARRAY_PUT, Op.THROW)
    called = each.operand
    is_inherited = each.variant == "super" and called.owner.startswith("android.view.")
    is_question = called.returns != "void" and called.name.startswith(_QUESTIONS)
    return not (
        is_question
        or is_inherited
        or called.owner.startswith(_ONLY_LOOK)
        or "access$" in called.name
    )


class ProbedMethod:
    """A method's instructions, each with the probe that proves it to have run."""

    def __init__(self, method: Method, probes: probe_map.Method) -> None:
        self.method = method
        self._probes = probes

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.method.code)

    @cached_property
    def probe_at(self) -> dict[int, int]:
        pairs = zip(self.method.decoded_places, self._probes.instructions, strict=False)
        return {at: self._probes.first + probe for at, probe in pairs if at is not None}

    @cached_property
    def ways_out(self) -> list[tuple[int, int]]:
        """Each way out of a branch: the branch's place, and the probe."""
        places, first = self.method.decoded_places, self._probes.first
        ways = ((places[n], probe) for n, probe in self._probes.branches if n < len(places))
        return [(at, first + probe) for at, probe in ways if at is not None]

    def instructions_in(self, ran: Ran) -> Iterator[Instruction]:
        code = self.method.code.instructions
        return (code[at] for at, probe in self.probe_at.items() if probe in ran)


class CodeWatch:
    def __init__(
        self,
        program: Program,
        probing: Probing | None,
        is_own: Callable[[str], bool],
        others: Container[str],
    ) -> None:
        """Without `probing` it sees no code run. It watches the classes in `others` too."""
        self.program = program
        self.is_own = is_own
        self.is_blind = probing is None
        self._probing = probing
        self._rows: list[tuple[str, probe_map.Method]] = []
        self._methods: dict[int, ProbedMethod | None] = {}
        if probing is not None:
            self._map = probe_map.read_probe_map(probing.map_file)
            self._rows = [
                (each.name, method)
                for each in self._map.counted
                for method in each.methods
                if each.name in others or probing.meter.own.has(each.name, method.name)
            ]
            mask = bytearray(self._map.probes)
            for _, method in self._rows:
                mask[method.first : method.first + method.probes] = b"\1" * method.probes
            self._mask = int.from_bytes(mask)

    def begin(self) -> None:
        if self._probing is not None:
            self._probing.meter.poll()
            clear_hits(hit_files(self._probing.folder))

    def ran(self) -> Ran:
        """Since `begin`."""
        if self._probing is None:
            return frozenset()
        own = (self.ran_anywhere() & self._mask).to_bytes(self._map.probes)
        found, at = [], -1
        while (at := own.find(1, at + 1)) >= 0:
            found.append(at)
        return frozenset(found)

    def ran_anywhere(self) -> int:
        """Since `begin`, in the libraries too: one bit is set for each probe."""
        if self._probing is None:
            return 0
        files = (read_hits(path, self._map.stamp) for path in hit_files(self._probing.folder))
        return int.from_bytes(union(files, self._map.probes))

    def methods(self, ran: Iterable[int]) -> list[ProbedMethod]:
        """In the order of the app's code."""
        numbers = {bisect_right(self._rows, each, key=lambda r: r[1].first) - 1 for each in ran}
        return list(filter(None, map(self._method, sorted(numbers))))

    def acting(self, part: Ran, whole: Ran) -> Ran:
        """The probes, of a part of what one trial ran, whose instructions did something.

        A call to the app's own method did so only if something was done in there.
        """
        watched = {each.method: each for each in self.methods(whole)} if part else {}

        def did_act(each: Instruction, depth: int) -> bool:
            is_call = each.op is Op.INVOKE and each.operand.name != "<init>"
            callee = (
                self.program.resolve(each.operand.owner, each.operand.signature)
                if is_call
                else None
            )
            if callee is None or callee not in watched or not depth:
                return acts(each)
            return any(did_act(e, depth - 1) for e in watched[callee].instructions_in(whole))

        return frozenset(
            probe
            for each in self.methods(part)
            for at, probe in each.probe_at.items()
            if probe in part and did_act(each.method.code.instructions[at], _CALL_DEPTH)
        )

    def calls(self, ran: Ran) -> Iterator[Instruction]:
        instructions = (i for each in self.methods(ran) for i in each.instructions_in(ran))
        return (each for each in instructions if each.op is Op.INVOKE)

    def is_empty(self, name: str) -> bool:
        """For a method as a hit names it."""
        method = self.program.method_named(name)
        return method is not None and not any(map(acts, method.code.instructions))

    def _method(self, number: int) -> ProbedMethod | None:
        if number not in self._methods:
            owner, probes = self._rows[number]
            method = self.program.resolve(owner, probes.name + probes.descriptor)
            self._methods[number] = ProbedMethod(method, probes) if method else None
        return self._methods[number]

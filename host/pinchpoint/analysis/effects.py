"""The fields that a handler writes and reads, itself or through the calls that it makes."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.dex import FieldRef
from pinchpoint.apk.program import Method, Program

_DEPTH = 4
_MAX_METHODS = 150


class Effects(NamedTuple):
    writes: frozenset[FieldRef] = frozenset()
    reads: frozenset[FieldRef] = frozenset()


class HandlerEffects:
    def __init__(self, read: Callable[[], Program]) -> None:
        """The program is read when it is first needed."""
        self._read = read
        self.of = cache(self._of)

    @cached_property
    def _program(self) -> Program:
        return self._read()

    def _of(self, handler: str) -> Effects:
        """`handler` is as a hit names it. Calls are not followed into subclasses."""
        program = self._program
        level = [program.method_named(handler)]
        seen: set[Method] = set()
        accesses = {Op.PUT: set[FieldRef](), Op.GET: set[FieldRef]()}
        for _ in range(_DEPTH):
            methods = [each for each in level if each and each not in seen][
                : _MAX_METHODS - len(seen)
            ]
            seen.update(methods)
            level = []
            for instruction in (each for method in methods for each in method.code.instructions):
                if instruction.op in accesses:
                    accesses[instruction.op].add(instruction.operand)
                elif instruction.op is Op.INVOKE and instruction.operand.name != "<init>":
                    level.append(
                        program.resolve(instruction.operand.owner, instruction.operand.signature)
                    )
        return Effects(frozenset(accesses[Op.PUT]), frozenset(accesses[Op.GET]))

"""The paper's gesture-related methods, which coverage is reported over."""

from collections import defaultdict

from pinchpoint.analysis.callbacks import DETECTOR_LISTENERS, HOOKED, implementations_of
from pinchpoint.apk import App
from pinchpoint.apk.bytecode import Instruction, Op
from pinchpoint.apk.dex import Dex
from pinchpoint.apk.program import Method, Program, Reader

# A call that could go to more methods than this, such as Kotlin's `Function0.invoke`, would make
# the whole app reachable. It goes only to classes that reached code instantiates.
_MAX_TARGETS = 16


def gesture_methods(app: App, read: Reader = Program) -> frozenset[str]:
    """Those in a gesture listener, or reachable from an `onTouchEvent` or `onTouch` method."""
    program = read(app)
    handlers = [
        method
        for callback in HOOKED
        if callback.name in ("onTouchEvent", "onTouch") or callback.owner in DETECTOR_LISTENERS
        for method in implementations_of(program, callback)
    ]
    return frozenset(str(method) for method in _Reach(program).from_(handlers) if method.has_code)


class _Reach:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._reached: set[Method] = set()
        self._pending: list[Method] = []
        self._made: dict[str, set[str]] = defaultdict(set)
        self._wide_calls: dict[str, set[str]] = defaultdict(set)

    def from_(self, roots: list[Method]) -> set[Method]:
        for root in roots:
            self._add(root)
        seen: dict[Dex, set[int]] = {}
        while self._pending:
            for instruction in self._pending.pop().new_calls_and_allocations(seen):
                if instruction.op is Op.INVOKE:
                    self._call(instruction)
                elif instruction.op is Op.NEW and instruction.operand in self._program.classes:
                    self._instantiate(instruction.operand)
        return self._reached

    def _add(self, method: Method | None) -> None:
        if method and method not in self._reached:
            self._reached.add(method)
            self._pending.append(method)

    def _call(self, call: Instruction) -> None:
        program, owner, signature = self._program, call.operand.owner, call.operand.signature
        if call.variant in ("static", "direct", "super"):
            self._add(program.resolve(owner, signature))
        elif (
            owner in program.classes
            and len(targets := program.implementations(owner, signature)) <= _MAX_TARGETS
        ):
            for target in targets:
                self._add(target)
        elif signature not in self._wide_calls[owner]:
            self._wide_calls[owner].add(signature)
            for name in (owner, *self._made[owner]):
                self._add(program.resolve(name, signature))

    def _instantiate(self, name: str) -> None:
        if name not in self._made[name]:
            for supertype in self._program.supertypes(name):
                self._made[supertype].add(name)
                for signature in self._wide_calls[supertype]:
                    self._add(self._program.resolve(name, signature))

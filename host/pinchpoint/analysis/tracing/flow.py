"""Control and data flow inside one method. Exception handlers are left out."""

from collections.abc import Iterator
from functools import cached_property

from pinchpoint.apk.bytecode import NO_REGISTER, Code, Instruction, Op

_NO_FALL_THROUGH = (Op.RETURN, Op.THROW, Op.GOTO)
_BRANCHES = (Op.IF, Op.SWITCH)


def parameter(position: int) -> int:
    """The definition that stands for a parameter. Other definitions are instruction indexes."""
    return ~position


class Flow:
    def __init__(self, code: Code) -> None:
        self.instructions = code.instructions
        self._parameters = code.parameters
        count = len(self.instructions)
        self.successors = [
            each.targets
            if each.op in _NO_FALL_THROUGH or at + 1 == count
            else (at + 1, *each.targets)
            for at, each in enumerate(self.instructions)
        ]
        self._predecessors: list[list[int]] = [[] for _ in range(count)]
        self.order = self._reverse_postorder()
        for at in self.order:
            for successor in self.successors[at]:
                self._predecessors[successor].append(at)
        self._inputs: dict[int, tuple[tuple[int, ...], ...]] = {}

    def inputs(self, at: int) -> tuple[tuple[int, ...], ...]:
        """For each source of an instruction, the definitions that reach it."""
        if (found := self._inputs.get(at)) is None:
            sources = self.instructions[at].sources
            found = self._inputs[at] = tuple(self._reaching(at, each) for each in sources)
        return found

    def roots(self, at: int, source: int) -> set[int]:
        """The definitions of one source, looking through moves and casts."""
        pending, seen, roots = list(self.inputs(at)[source]), set(), set()
        while pending:
            definition = pending.pop()
            if definition not in seen:
                seen.add(definition)
                if definition >= 0 and self.instructions[definition].op in (Op.MOVE, Op.CAST):
                    pending += self.inputs(definition)[0]
                else:
                    roots.add(definition)
        return roots

    def reachable(self, start: int, backwards: bool = False) -> set[int]:
        """The instructions that may run after this one, or before it."""
        neighbours = self._predecessors if backwards else self.successors
        seen: set[int] = set()
        pending = list(neighbours[start])
        while pending:
            if (at := pending.pop()) not in seen:
                seen.add(at)
                pending += neighbours[at]
        return seen

    def matching(self, op: Op) -> Iterator[tuple[int, Instruction]]:
        return ((at, each) for at, each in enumerate(self.instructions) if each.op is op)

    @cached_property
    def has_loops(self) -> bool:
        rank = {at: position for position, at in enumerate(self.order)}
        return any(rank[after] <= rank[at] for at in self.order for after in self.successors[at])

    @cached_property
    def doomed(self) -> set[int]:
        """The instructions from which the method can only throw."""
        doomed = set(self.order)
        pending = [at for at, _ in self.matching(Op.RETURN)]
        while pending:
            if (at := pending.pop()) in doomed:
                doomed.remove(at)
                pending += self._predecessors[at]
        return doomed

    @cached_property
    def guards(self) -> list[int]:
        """For each instruction, the branches that decide whether it runs, as a set of bits."""
        inevitable = self._post_dominators()
        pending_at = [0] * len(self.instructions)
        for branch in self.order:
            if self.instructions[branch].op not in _BRANCHES:
                continue
            bit, after = 1 << branch, inevitable[branch] & ~(1 << branch)
            pending = list(self.successors[branch])
            while pending:
                at = pending.pop()
                if not after >> at & 1 and not pending_at[at] & bit:
                    pending_at[at] |= bit
                    pending += self.successors[at]
        return pending_at

    def _post_dominators(self) -> list[int]:
        """For each instruction, those that run on every way from it to a return, as bits."""
        everything = (1 << len(self.instructions)) - 1
        after = [everything] * len(self.instructions)
        changed = True
        while changed:
            changed = False
            for at in reversed(self.order):
                common = 0 if self.instructions[at].op is Op.RETURN else everything
                for successor in self.successors[at]:
                    common &= after[successor]
                if (common := common | 1 << at) != after[at]:
                    after[at], changed = common, self.has_loops
        return [0 if at in self.doomed else each for at, each in enumerate(after)]

    def _reaching(self, at: int, register: int) -> tuple[int, ...]:
        definitions = []
        pending, seen = [at], set()
        while pending:
            current = pending.pop()
            if current == 0 and register in self._parameters:
                definitions.append(parameter(self._parameters.index(register)))
            for before in self._predecessors[current]:
                if before not in seen:
                    seen.add(before)
                    if self.instructions[before].result == register != NO_REGISTER:
                        definitions.append(before)
                    else:
                        pending.append(before)
        return tuple(definitions)

    def _reverse_postorder(self) -> list[int]:
        if not self.instructions:
            return []
        order, seen = [], {0}
        stack = [(0, iter(self.successors[0]))]
        while stack:
            at, remaining = stack[-1]
            for successor in remaining:
                if successor not in seen:
                    seen.add(successor)
                    stack.append((successor, iter(self.successors[successor])))
                    break
            else:
                order.append(at)
                stack.pop()
        return order[::-1]

"""A generated method's control flow: tests, loops, switches, handlers and locks."""

from random import Random

from tests.art.generated import statements
from tests.art.generated.code import FIRST_ARGUMENT, FIRST_RESERVED, NEAR, Code
from tests.art.generated.registers import (
    NARROW,
    OBJECT,
    THROWABLE,
    WIDE,
    ZERO,
    Registers,
    fits,
    joined,
    suffix,
    written,
)
from tests.art.generated.statements import Method, Scope, show, stored

_MAX_DEPTH = 3
_CONDITIONS = ("eq", "ne", "lt", "ge", "gt", "le")
_THROWN = ("IllegalStateException", "Exception", "Error")
_CAUGHT = (
    *("ArithmeticException", "ArrayIndexOutOfBoundsException", "ClassCastException"),
    *("NegativeArraySizeException", "NullPointerException", "ArrayStoreException"),
    *("RuntimeException", "LinkageError", *_THROWN),
)
_TYPES_OF_LITERALS = {ZERO: ("I", "F", OBJECT, "[I"), NARROW: ("I", "F"), WIDE: ("J", "D")}


class Body:
    def __init__(self, random: Random, method: Method, scope: Scope) -> None:
        self.code = Code(random, method.arguments)
        self._random, self._method, self._scope = random, method, scope
        self._depth = 0
        self._locks: list[int] = []
        self._loop: tuple[str, list[Registers]] | None = None
        """The end of the loop that may be left from here, and the states in which it is."""
        for number in self.code.parameters:
            self.code.move(self.code.free(self.code.registers[number]), number)

    def block(self, most: int = 4) -> None:
        plain = list(statements.PLAIN), list(statements.PLAIN.values())
        nested = (self._test, self._test, self._repeat, self._switch, self.attempt, self._lock)
        self._depth += 1
        for _ in range(self._random.randint(1, most)):
            if self.code.registers is None:
                break
            if self._depth <= _MAX_DEPTH and self._random.random() < 0.22:
                self._random.choice(nested)()
            else:
                self._random.choices(*plain)[0](self.code, self._scope)
        self._depth -= 1

    def finish(self) -> None:
        result = self._method.result
        if self.code.registers is not None:
            value = "" if result == "V" else f"v{stored(self.code, result)[0]}"
            self.code.leave(f"return{suffix(result)} {value}" if value else "return-void")

    def attempt(self, *, never_fails: bool = False) -> None:
        code, random = self.code, self._random
        kinds = [f"Ljava/lang/{name};" for name in random.sample(_CAUGHT, random.randint(1, 2))]
        kinds += [None] * (never_fails or random.random() < 0.3)
        handlers = tuple((kind, code.label()) for kind in kinds)
        with code.trying(handlers) as seen:
            self.block()
        end, ways = code.label(), []
        for kind, label in handlers:
            ways.append(self._jump(end))
            code.mark(label, joined(*seen))
            if random.random() < 0.9:
                caught = code.produce("move-exception", THROWABLE)
                how = "explain" if kind else "name"
                code.emit(f"invoke-static {{v{caught}}}, LOut;->{how}({THROWABLE})V")
            if not never_fails and random.random() < 0.3:
                self.block(2)
        code.mark(end, joined(code.registers, *ways))

    def _jump(self, label: str) -> Registers | None:
        form = self._random.choice(("/16", "/32"))
        return None if self.code.registers is None else self.code.leave(f"goto{form} {label}")

    def _test(self) -> None:
        code, random = self.code, self._random
        kind = random.choice(("I", "I", OBJECT))
        condition = random.choice(_CONDITIONS if kind == "I" else _CONDITIONS[:2])
        otherwise, end = code.label(), code.label()
        if random.random() < 0.2:
            (number,) = code.operands(OBJECT)
            tested = f"v{number}, {random.choice(self._scope.classes)}"
            answer = code.free("I", {number})
            # ART may give it the tested class from here on, in place of what a null could be.
            code.registers = written(code.registers, number, OBJECT)
            code.emit(f"instance-of v{answer}, {tested}", answer, "I")
            code.emit(f"if-{random.choice(_CONDITIONS[:2])}z v{answer}, {otherwise}")
        elif random.random() < 0.5:
            code.emit(f"if-{condition}z v{code.operands(kind)[0]}, {otherwise}")
        else:
            left, right = code.operands(kind, kind)
            code.emit(f"if-{condition} v{left}, v{right}, {otherwise}")
        before = code.registers
        self.block()
        if code.registers is not None and random.random() < 0.3:
            self._leave_early()
        first = self._jump(end)
        code.mark(otherwise, before)
        if random.random() < 0.5:
            self.block()
        code.mark(end, joined(first, code.registers))

    def _leave_early(self) -> None:
        code = self.code
        if self._loop and self._random.random() < 0.6:
            end, ways = self._loop
            ways.append(self._jump(end))
        elif not self._locks and self._method.name != "run" and self._random.random() < 0.6:
            self.finish()
        else:
            code.set(number := code.free(OBJECT), f"Ljava/lang/{self._random.choice(_THROWN)};")
            code.leave(f"throw v{number}")

    def _repeat(self) -> None:
        code, counter = self.code, FIRST_RESERVED + self._depth
        code.set_literal(counter, self._random.randint(1, 3))
        at_head = {
            number: self._random.choice(_TYPES_OF_LITERALS.get(kind, (kind,)))
            for number, kind in code.registers.items()
            if number < NEAR
        }
        # The body may write over any far register, but not over what the outer levels keep.
        kept = {n: k for n, k in code.registers.items() if FIRST_RESERVED <= n < counter}
        head, end, outer = code.label(), code.label(), self._loop
        code.mark(head, at_head | kept | {counter: "I"})
        self._loop = end, (ways := [])
        self.block()
        self._loop = outer
        if code.registers is not None:
            for number, kind in at_head.items():
                if number not in code.registers or not fits(code.registers[number], kind):
                    code.set(number, kind)
            code.emit(f"add-int/lit8 v{counter}, v{counter}, -1")
            code.emit(f"if-gtz v{counter}, {head}")
        code.mark(end, joined(code.registers, *ways))

    def _switch(self) -> None:
        code, random = self.code, self._random
        (number,) = code.operands("I")
        arms = [code.label() for _ in range(random.randint(1, 3))]
        targets = random.choices(arms, k=random.randrange(6))
        first = random.choice((0, 0, -2, -(1 << 31), (1 << 31) - 8))
        if random.random() < 0.8:
            code.emit(f"and-int/lit8 v{FIRST_ARGUMENT}, v{number}, 3", FIRST_ARGUMENT, "I")
            code.set_literal(number, first)
            code.emit(f"add-int v{number}, v{number}, v{FIRST_ARGUMENT}", number, "I")
        if random.random() < 0.5:
            form, rows = "packed", [f"{first:#x}", *targets]
        else:
            keys = sorted({first + 1, first + 3, *(code.literal("I") for _ in range(3))})
            form, rows = "sparse", [f"{k:#x} -> {t}" for k, t in zip(keys, targets, strict=False)]
        table, end = code.label(), code.label()
        code.payloads.append("\n".join([table, f".{form}-switch", *rows, f".end {form}-switch"]))
        code.emit(f"{form}-switch v{number}, {table}")
        before, ways = code.registers, []
        for arm in arms:
            # Otherwise the last arm falls through.
            if random.random() < 0.7:
                ways.append(self._jump(end))
            code.mark(arm, joined(before, code.registers))
            self.block(2)
        code.mark(end, joined(code.registers, *ways))

    def _lock(self) -> None:
        """In the shape that D8 gives to `synchronized`."""
        code, lock = self.code, FIRST_RESERVED + self._depth
        if self._random.random() < 0.3:
            code.emit(
                f"const-class v{lock}, {self._random.choice(self._scope.classes)}", lock, OBJECT
            )
        else:
            code.move(lock, code.operands(OBJECT)[0], OBJECT)
        code.emit(f"monitor-enter v{lock}")
        release, end, outer = code.label(), code.label(), self._loop
        self._loop = None
        self._locks.append(lock)
        with code.trying(((None, release),)) as seen:
            self.block()
            if code.registers is not None:
                self._show_whether_held(lock)
                code.emit(f"monitor-exit v{lock}")
            done = self._jump(end)
            code.mark(release, joined(*seen))
            caught = code.produce("move-exception", THROWABLE)
            code.emit(f"monitor-exit v{lock}")
        self._locks.pop()
        self._loop = outer
        code.leave(f"throw v{caught}")
        code.mark(end, done)
        if done is not None:
            self._show_whether_held(lock)

    def _show_whether_held(self, lock: int) -> None:
        holds = f"Ljava/lang/Thread;->holdsLock({OBJECT})Z"
        self.code.emit(f"invoke-static/range {{v{lock} .. v{lock}}}, {holds}")
        show(self.code, self.code.produce("move-result", "Z"), "I")

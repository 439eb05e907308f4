"""The statements of generated programs that do not jump."""

from dataclasses import dataclass

from tests.art.generated.code import FIRST_ARGUMENT, FIRST_FAR, NEAR, Code
from tests.art.generated.registers import (
    OBJECT,
    STRING,
    ZERO,
    access_suffix,
    held_as,
    is_reference,
    size,
    suffix,
)

NUMBERS = {"I": "int", "J": "long", "F": "float", "D": "double"}
PRIMITIVES = ("Z", "B", "C", "S", *NUMBERS)
_NARROWED = {"B": "byte", "C": "char", "S": "short"}
_WIDTHS = {"Z": 1, "B": 1, "C": 2, "S": 2, "I": 4, "F": 4, "J": 8, "D": 8}
_FOR_ALL = ("add", "sub", "mul", "div", "rem")
_BITWISE, _SHIFTS = ("and", "or", "xor"), ("shl", "shr", "ushr")


@dataclass(frozen=True)
class Field:
    owner: str
    """The class that an access names, which may only inherit it."""
    name: str
    kind: str
    is_static: bool
    is_final: bool = False


@dataclass(frozen=True)
class Method:
    owner: str
    name: str
    parameters: tuple[str, ...]
    result: str
    call: str = "static"
    """The instruction that calls it, after `invoke-`."""
    receiver: str | None = None

    @property
    def shape(self) -> str:
        return f"{self.name}({''.join(self.parameters)}){self.result}"

    @property
    def arguments(self) -> list[str]:
        return [*filter(None, [self.receiver]), *self.parameters]


@dataclass(frozen=True)
class Scope:
    """What a method's code may name."""

    classes: tuple[str, ...]
    interface: str
    fields: tuple[Field, ...]
    methods: tuple[Method, ...]


def show(code: Code, number: int, kind: str) -> None:
    kind = OBJECT if is_reference(kind) else held_as(kind)
    registers = f"v{number} .. v{number + size(kind) - 1}"
    code.emit(f"invoke-static/range {{{registers}}}, LOut;->show({kind})V")


def stored(code: Code, *kinds: str) -> list[int]:
    """As `Code.operands`, but cut to size, as compilers leave what is stored or passed."""
    numbers = code.operands(*kinds)
    for number, kind in zip(numbers, kinds, strict=True):
        if kind in _NARROWED or kind == "Z":
            # One register may serve several kinds, so it goes to the smallest of them.
            sharing = {k for n, k in zip(numbers, kinds, strict=True) if n == number}
            if sharing - {"I", kind}:
                code.set_literal(number, 0)
            elif kind == "Z":
                code.emit(f"and-int/lit8 v{number}, v{number}, 1", number, "I")
            else:
                code.emit(f"int-to-{_NARROWED[kind]} v{number}, v{number}", number, "I")
    return numbers


def _made(code: Code, mnemonic: str, kind: str, rest: str = "") -> None:
    target = code.produce(mnemonic, kind, rest)
    if code.random.random() < 0.7:
        show(code, target, kind)


def binary(code: Code, _: Scope) -> None:
    kind = code.random.choice("IIJJFD")
    name = code.random.choice(_FOR_ALL + (_BITWISE + _SHIFTS if kind in "IJ" else ()))
    left, right = code.operands(kind, "I" if name in _SHIFTS else kind)
    if code.random.random() < 0.5:
        _made(code, f"{name}-{NUMBERS[kind]}", kind, f"v{left}, v{right}")
    else:
        code.emit(f"{name}-{NUMBERS[kind]}/2addr v{left}, v{right}", left, kind)
        show(code, left, kind)


def with_literal(code: Code, _: Scope) -> None:
    bits = code.random.choice((8, 16))
    name = code.random.choice(_FOR_ALL + _BITWISE + (_SHIFTS if bits == 8 else ()))
    mnemonic = f"{name}-int/lit{bits}".replace("sub", "rsub").replace("rsub-int/lit16", "rsub-int")
    value = (code.literal("I") + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)
    _made(code, mnemonic, "I", f"v{code.operands('I')[0]}, {value}")


def unary(code: Code, _: Scope) -> None:
    kind = code.random.choice("IJFD")
    name = NUMBERS[kind]
    others = NUMBERS | _NARROWED if kind == "I" else NUMBERS
    forms = {f"{name}-to-{word}": to for to, word in others.items() if to != kind}
    forms |= {f"{each}-{name}": kind for each in (("neg", "not") if kind in "IJ" else ("neg",))}
    mnemonic = code.random.choice(list(forms))
    _made(code, mnemonic, forms[mnemonic], f"v{code.operands(kind)[0]}")


def comparison(code: Code, _: Scope) -> None:
    kind = code.random.choice("JFD")
    bias = "" if kind == "J" else code.random.choice("lg")
    _made(code, f"cmp{bias}-{NUMBERS[kind]}", "I", "v{}, v{}".format(*code.operands(kind, kind)))


def constant(code: Code, _: Scope) -> None:
    kind = code.random.choice([*NUMBERS, ZERO, STRING])
    code.set(code.free(kind), kind)


def copy(code: Code, _: Scope) -> None:
    """Among the near registers, or to or from a far one. Wide ones may overlap."""
    movable = [number for number in code.registers if number < NEAR or number >= FIRST_FAR]
    if movable:
        source = code.random.choice(sorted(movable))
        far = source < NEAR and code.random.random() < 0.3
        near = code.free(code.registers[source])
        code.move(code.count - code.random.randint(2, 4) if far else near, source)


def _element(code: Code, scope: Scope) -> str:
    held = [kind[1:] for kind in code.registers.values() if kind.startswith("[")]
    return code.random.choice([*PRIMITIVES, STRING, OBJECT, scope.classes[0], "[I", *held * 8])


def _index(code: Code) -> None:
    """Leaves one in the first argument register, and most are in bounds."""
    (number,) = code.operands("I")
    name, by = code.random.choice([("and", 1), ("and", 1), ("and", 3), ("rem", 9)])
    code.emit(f"{name}-int/lit8 v{FIRST_ARGUMENT}, v{number}, {by}", FIRST_ARGUMENT, "I")


def array_creation(code: Code, scope: Scope) -> None:
    random, element = code.random, _element(code, scope)
    if element in _WIDTHS and random.random() < 0.6:
        width, length = _WIDTHS[element], random.choice((0, 2, 5, 32, 33, 70))
        code.set_literal(target := code.free("I"), length + random.randrange(2))
        code.emit(f"new-array v{target}, v{target}, [{element}", target, f"[{element}")
        code.emit(f"fill-array-data v{target}, {(table := code.label())}")
        mark, least = {1: "t", 2: "s", 4: "", 8: "L"}[width], -(1 << 8 * width - 1)
        bounds = (0, 1) if element == "Z" else (least, ~least)
        values = " ".join(f"{random.randint(*bounds):#x}{mark}" for _ in range(length))
        code.payloads.append(f"{table}\n.array-data {width}\n{values}\n.end array-data")
        show(code, target, OBJECT)
    elif (element == "I" or is_reference(element)) and random.random() < 0.6:
        items = code.operands(*[element] * random.randrange(6))
        code.emit(f"filled-new-array {{{', '.join(f'v{n}' for n in items)}}}, [{element}")
        _made(code, "move-result-object", f"[{element}")
    else:
        _index(code)
        code.move(length := code.free("I"), FIRST_ARGUMENT)
        _made(code, "new-array", f"[{element}", f"v{length}, [{element}")


def array_access(code: Code, scope: Scope) -> None:
    element, choice = _element(code, scope), code.random.random()
    _index(code)
    if choice < 0.1:
        _made(code, "array-length", "I", f"v{code.operands(f'[{element}')[0]}")
    elif choice < 0.5:
        (array,) = code.operands(f"[{element}")
        _made(code, f"aget{access_suffix(element)}", element, f"v{array}, v{FIRST_ARGUMENT}")
    else:
        # An array of objects checks what it is given only as the code runs.
        array, value = stored(code, f"[{element}", OBJECT if is_reference(element) else element)
        code.emit(f"aput{access_suffix(element)} v{value}, v{array}, v{FIRST_ARGUMENT}")
        show(code, array, OBJECT)


def field_access(code: Code, scope: Scope) -> None:
    field = code.random.choice(scope.fields)
    name, ending = f"{field.owner}->{field.name}:{field.kind}", access_suffix(field.kind)
    holder = [] if field.is_static else [field.owner]
    prefix = "s" if field.is_static else "i"
    if field.is_final or code.random.random() < 0.5:
        operands = [f"v{number}" for number in code.operands(*holder)]
        _made(code, f"{prefix}get{ending}", field.kind, ", ".join([*operands, name]))
    else:
        operands = [f"v{number}" for number in stored(code, field.kind, *holder)]
        code.emit(f"{prefix}put{ending} {', '.join([*operands, name])}")


def type_test(code: Code, scope: Scope) -> None:
    kind = code.random.choice([*scope.classes, scope.interface, STRING, "[I", f"[{OBJECT}"])
    (number,), choice = code.operands(OBJECT), code.random.random()
    if choice < 0.5:
        _made(code, "instance-of", "I", f"v{number}, {kind}")
    elif choice < 0.8:
        code.emit(
            f"check-cast v{number}, {kind}", number, OBJECT if kind == scope.interface else kind
        )
    else:
        _made(code, "const-class", OBJECT, kind)


def creation(code: Code, scope: Scope) -> None:
    code.set(code.free(OBJECT), code.random.choice(scope.classes))


def call(code: Code, scope: Scope) -> None:
    if scope.methods:
        method = code.random.choice(scope.methods)
        invoke(code, method, stored(code, *method.arguments))


def invoke(code: Code, method: Method, numbers: list[int]) -> None:
    given = list(zip(numbers, method.arguments, strict=True))
    words = [number + half for number, kind in given for half in range(size(kind))]
    target = f"{method.owner}->{method.shape}"
    if len(words) <= 5 and max(words, default=0) < NEAR:
        code.emit(f"invoke-{method.call} {{{', '.join(f'v{n}' for n in words)}}}, {target}")
    else:
        at = FIRST_ARGUMENT
        for number, kind in given:
            code.move(at, number, kind)
            at += size(kind)
        code.emit(f"invoke-{method.call}/range {{v{FIRST_ARGUMENT} .. v{at - 1}}}, {target}")
    if method.result != "V" and code.random.random() < 0.9:
        _made(code, f"move-result{suffix(method.result)}", method.result)


PLAIN = {
    **{binary: 6, with_literal: 3, unary: 4, comparison: 2, constant: 3, copy: 4},
    **{array_creation: 2, array_access: 4, field_access: 4, type_test: 2, creation: 1, call: 3},
}
"""How often each is chosen."""

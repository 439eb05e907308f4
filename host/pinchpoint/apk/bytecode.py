"""Decodes one method's Dalvik code into a few kinds of instruction.

A wide value is named by its first register, and a call includes its `move-result`.
"""

import struct
from enum import IntEnum, auto
from typing import Any, NamedTuple

from pinchpoint.apk.dex import Dex, MethodRef

NO_REGISTER = -1
_CODE_HEADER_BYTES = 16
_WIDE = ("long", "double")


class Op(IntEnum):
    OTHER = auto()
    MOVE = auto()
    RETURN = auto()
    CONST = auto()
    STRING = auto()
    CAST = auto()
    NEW = auto()
    THROW = auto()
    GOTO = auto()
    SWITCH = auto()
    COMPARE = auto()
    IF = auto()
    ARRAY_GET = auto()
    ARRAY_PUT = auto()
    GET = auto()
    PUT = auto()
    INVOKE = auto()
    UNARY = auto()
    BINARY = auto()


class Instruction(NamedTuple):
    op: Op
    result: int = NO_REGISTER
    sources: tuple[int, ...] = ()
    """A store's value comes first, then its object or array. A call's receiver comes first."""
    operand: Any = None
    """A number, string, type, `FieldRef` or `MethodRef`; for a switch, its keys."""
    variant: str = ""
    """Such as `virtual`, `lt`, `neg` or `add-int`."""
    targets: tuple[int, ...] = ()
    """Where it may jump, as indexes into the method's instructions."""


class Code(NamedTuple):
    parameters: tuple[int, ...]
    """The register of each parameter, `this` included."""
    instructions: list[Instruction]


_TESTS = ("eq", "ne", "lt", "ge", "gt", "le")
_CALLS = ("virtual", "super", "direct", "static", "interface")
_ARITHMETIC = ("add", "sub", "mul", "div", "rem")
_INTEGER = (*_ARITHMETIC, "and", "or", "xor", "shl", "shr", "ushr")
_BINARY = [
    *(f"{name}-{kind}" for kind in ("int", "long") for name in _INTEGER),
    *(f"{name}-{kind}" for kind in ("float", "double") for name in _ARITHMETIC),
]
_WITH_LITERAL = [f"{name}-int" for name in ("add", "rsub", *_INTEGER[2:])]
_UNARY = ("neg", "not", "neg", "not", "neg", "neg", *["convert"] * 15)

# The length of each opcode in 16-bit units, sixteen opcodes a row. Unused opcodes have 0.
LENGTHS = [
    int(digit)
    for row in (
        "1123123123111111",
        "1112322352232112",
        "2122333112333222",
        "2222222222222200",
        "0000222222222222",
        "2222222222222222",
        "2222222222222233",
        "3330333330011111",
        "1111111111111111",
        "2222222222222222",
        "2222222222222222",
        "1111111111111111",
        "1111111111111111",
        "2222222222222222",
        "2220000000000000",
        "0000000000443322",
    )
    for digit in row
]
_MOVE_RESULT = range(0x0A, 0x0D)
_NEW = 0x22
_OUTLINED = frozenset([_NEW, *range(0x6E, 0x73), *range(0x74, 0x79)])
_PACKED_SWITCH, _SPARSE_SWITCH, _ARRAY_DATA = 0x0100, 0x0200, 0x0300


def code_span(dex: Dex, offset: int) -> range:
    """The bytes of a code item's instructions."""
    (units,) = struct.unpack_from("<I", dex.data, offset + 12)
    start = offset + _CODE_HEADER_BYTES
    return range(start, start + 2 * units)


def decode(dex: Dex, offset: int, method: MethodRef, static: bool) -> Code:
    registers, incoming = struct.unpack_from("<HH", dex.data, offset)
    span = code_span(dex, offset)
    units = struct.unpack_from(f"<{len(span) // 2}H", dex.data, span.start)
    instructions: list[Instruction] = []
    index_at = {}
    at = 0
    while at < len(units):
        unit = units[at]
        opcode = unit & 0xFF
        index_at[at] = len(instructions)
        if unit in (_PACKED_SWITCH, _SPARSE_SWITCH, _ARRAY_DATA):
            at += _payload_length(units, at)
            continue
        if not LENGTHS[opcode]:
            raise ValueError(f"unknown opcode {opcode:#04x}")
        if opcode in _MOVE_RESULT:
            instructions[-1] = instructions[-1]._replace(result=unit >> 8)
        elif opcode:
            instructions.append(_instruction(dex, units, at))
        at += LENGTHS[opcode]
    for index, each in enumerate(instructions):
        if each.targets:
            targets = tuple(index_at[target] for target in each.targets)
            instructions[index] = each._replace(targets=targets)
    parameters = _one_per_value(tuple(range(registers - incoming, registers)), method, static)
    return Code(parameters, instructions)


def decoded_places(dex: Dex, offset: int) -> list[int | None]:
    """For each Dalvik instruction, its place in what `decode` gives. That leaves some out."""
    span = code_span(dex, offset)
    units = struct.unpack_from(f"<{len(span) // 2}H", dex.data, span.start)
    places: list[int | None] = []
    at = decoded = 0
    while at < len(units):
        opcode = units[at] & 0xFF
        if units[at] in (_PACKED_SWITCH, _SPARSE_SWITCH, _ARRAY_DATA):
            at += _payload_length(units, at)
            continue
        is_kept = bool(opcode) and opcode not in _MOVE_RESULT
        places.append(decoded if is_kept else None)
        decoded += is_kept
        at += LENGTHS[opcode]
    return places


def calls_and_allocations(dex: Dex, offset: int) -> set[int]:
    """Each as a number for `outlined`. This is ten times quicker than `decode`."""
    span = code_span(dex, offset)
    units = struct.unpack_from(f"<{len(span) // 2}H", dex.data, span.start)
    found, at, end = set(), 0, len(units)
    while at < end:
        opcode = units[at] & 0xFF
        if opcode in _OUTLINED:
            found.add(units[at + 1] << 8 | opcode)
        elif units[at] in (_PACKED_SWITCH, _SPARSE_SWITCH, _ARRAY_DATA):
            at += _payload_length(units, at)
            continue
        elif not LENGTHS[opcode]:
            raise ValueError(f"unknown opcode {opcode:#04x}")
        at += LENGTHS[opcode]
    return found


def outlined(dex: Dex, number: int) -> Instruction:
    """A call or an allocation, without its registers."""
    index, opcode = divmod(number, 0x100)
    if opcode == _NEW:
        return Instruction(Op.NEW, operand=dex.type(index))
    variant = _CALLS[opcode - (0x74 if opcode >= 0x74 else 0x6E)]
    return Instruction(Op.INVOKE, operand=dex.method(index), variant=variant)


def _instruction(dex: Dex, units: tuple[int, ...], at: int) -> Instruction:
    opcode, byte = units[at] & 0xFF, units[at] >> 8
    if 0x52 <= opcode <= 0x78:
        return _member_access(dex, units, at)
    if opcode >= 0x7B:
        return _arithmetic(units, at)
    if opcode >= 0x44:
        array, index = units[at + 1] & 0xFF, units[at + 1] >> 8
        if opcode <= 0x4A:
            return Instruction(Op.ARRAY_GET, byte, (array, index))
        return Instruction(Op.ARRAY_PUT, sources=(byte, array, index))
    if opcode >= 0x27:
        return _control(units, at)
    if opcode >= 0x1A:
        return _object_operation(dex, units, at)
    if opcode >= 0x12:
        return _constant(units, at)
    if opcode >= 0x0E:
        return Instruction(Op.RETURN, sources=() if opcode == 0x0E else (byte,))
    if opcode == 0x0D:
        return Instruction(Op.OTHER, byte)
    if LENGTHS[opcode] == 1:
        return Instruction(Op.MOVE, byte & 0xF, (byte >> 4,))
    if LENGTHS[opcode] == 2:
        return Instruction(Op.MOVE, byte, (units[at + 1],))
    return Instruction(Op.MOVE, units[at + 1], (units[at + 2],))


def _member_access(dex: Dex, units: tuple[int, ...], at: int) -> Instruction:
    opcode, byte = units[at] & 0xFF, units[at] >> 8
    if opcode >= 0x6E:
        method = dex.method(units[at + 1])
        variant = _CALLS[opcode - (0x74 if opcode >= 0x74 else 0x6E)]
        registers = _arguments(units, at, is_range=opcode >= 0x74)
        sources = _one_per_value(registers, method, variant == "static")
        return Instruction(Op.INVOKE, NO_REGISTER, sources, method, variant)
    field = dex.field(units[at + 1])
    if opcode <= 0x58:
        return Instruction(Op.GET, byte & 0xF, (byte >> 4,), field)
    if opcode <= 0x5F:
        return Instruction(Op.PUT, NO_REGISTER, (byte & 0xF, byte >> 4), field)
    if opcode <= 0x66:
        return Instruction(Op.GET, byte, (), field)
    return Instruction(Op.PUT, NO_REGISTER, (byte,), field)


def _arithmetic(units: tuple[int, ...], at: int) -> Instruction:
    opcode, byte = units[at] & 0xFF, units[at] >> 8
    low, high = byte & 0xF, byte >> 4
    if opcode <= 0x8F:
        return Instruction(Op.UNARY, low, (high,), None, _UNARY[opcode - 0x7B])
    if 0xB0 <= opcode <= 0xCF:
        return Instruction(Op.BINARY, low, (low, high), None, _BINARY[opcode - 0xB0])
    second = units[at + 1]
    if opcode <= 0xAF:
        sources = (second & 0xFF, second >> 8)
        return Instruction(Op.BINARY, byte, sources, None, _BINARY[opcode - 0x90])
    if opcode <= 0xD7:
        variant = _WITH_LITERAL[opcode - 0xD0]
        return Instruction(Op.BINARY, low, (high,), _signed(second, 16), variant)
    if opcode <= 0xE2:
        variant = _WITH_LITERAL[opcode - 0xD8]
        return Instruction(Op.BINARY, byte, (second & 0xFF,), _signed(second >> 8, 8), variant)
    if opcode <= 0xFD:  # Calls through method handles and call sites.
        return Instruction(Op.OTHER, sources=_arguments(units, at, is_range=bool(opcode & 1)))
    return Instruction(Op.OTHER, byte)


def _control(units: tuple[int, ...], at: int) -> Instruction:
    opcode, byte = units[at] & 0xFF, units[at] >> 8
    if opcode == 0x27:
        return Instruction(Op.THROW, sources=(byte,))
    if opcode == 0x28:
        return Instruction(Op.GOTO, targets=(at + _signed(byte, 8),))
    if 0x2D <= opcode <= 0x31:
        return Instruction(Op.COMPARE, byte, (units[at + 1] & 0xFF, units[at + 1] >> 8))
    target = at + _number(units, at + 1, LENGTHS[opcode] - 1)
    if opcode <= 0x2A:
        return Instruction(Op.GOTO, targets=(target,))
    if opcode <= 0x2C:
        keys, jumps = _switch_table(units, target)
        return Instruction(Op.SWITCH, NO_REGISTER, (byte,), keys, "", tuple(at + j for j in jumps))
    sources = (byte & 0xF, byte >> 4) if opcode <= 0x37 else (byte,)
    return Instruction(Op.IF, NO_REGISTER, sources, None, _TESTS[(opcode - 0x32) % 6], (target,))


def _object_operation(dex: Dex, units: tuple[int, ...], at: int) -> Instruction:
    opcode, byte = units[at] & 0xFF, units[at] >> 8
    if opcode <= 0x1B:
        index = units[at + 1] | (units[at + 2] << 16 if opcode == 0x1B else 0)
        return Instruction(Op.STRING, byte, (), dex.string(index))
    if opcode == 0x1F:
        return Instruction(Op.CAST, byte, (byte,), dex.type(units[at + 1]))
    if opcode == 0x22:
        return Instruction(Op.NEW, byte, (), dex.type(units[at + 1]))
    if opcode == 0x1C:
        return Instruction(Op.OTHER, byte)
    if opcode in (0x20, 0x21, 0x23):
        return Instruction(Op.OTHER, byte & 0xF, (byte >> 4,))
    if opcode in (0x24, 0x25):
        return Instruction(Op.OTHER, sources=_arguments(units, at, is_range=opcode == 0x25))
    return Instruction(Op.OTHER, sources=(byte,))


def _constant(units: tuple[int, ...], at: int) -> Instruction:
    """A float or double is given as its bits."""
    opcode, byte = units[at] & 0xFF, units[at] >> 8
    if opcode == 0x12:
        return Instruction(Op.CONST, byte & 0xF, (), _signed(byte >> 4, 4))
    shift = {0x15: 16, 0x19: 48}.get(opcode, 0)
    return Instruction(Op.CONST, byte, (), _number(units, at + 1, LENGTHS[opcode] - 1) << shift)


def _arguments(units: tuple[int, ...], at: int, is_range: bool) -> tuple[int, ...]:
    byte, last = units[at] >> 8, units[at + 2]
    if is_range:
        return tuple(range(last, last + byte))
    return (last & 0xF, last >> 4 & 0xF, last >> 8 & 0xF, last >> 12, byte & 0xF)[: byte >> 4]


def _one_per_value(registers: tuple[int, ...], method: MethodRef, static: bool) -> tuple[int, ...]:
    at = 0 if static else 1
    if len(registers) == at + len(method.parameters):
        return registers
    firsts = list(registers[:at])
    for parameter in method.parameters:
        firsts.append(registers[at])
        at += 2 if parameter in _WIDE else 1
    return tuple(firsts)


def _switch_table(units: tuple[int, ...], at: int) -> tuple[tuple[int, ...], list[int]]:
    count = units[at + 1]
    if units[at] == _PACKED_SWITCH:
        first, *jumps = (_number(units, at + 2 + 2 * n, 2) for n in range(count + 1))
        return tuple(range(first, first + count)), jumps
    numbers = [_number(units, at + 2 + 2 * n, 2) for n in range(2 * count)]
    return tuple(numbers[:count]), numbers[count:]


def _payload_length(units: tuple[int, ...], at: int) -> int:
    if units[at] == _PACKED_SWITCH:
        return 4 + 2 * units[at + 1]
    if units[at] == _SPARSE_SWITCH:
        return 2 + 4 * units[at + 1]
    return 4 + (units[at + 1] * (units[at + 2] | units[at + 3] << 16) + 1) // 2


def _number(units: tuple[int, ...], at: int, length: int) -> int:
    return _signed(sum(units[at + n] << 16 * n for n in range(length)), 16 * length)


def _signed(value: int, bits: int) -> int:
    return value - (1 << bits) if value >> (bits - 1) else value

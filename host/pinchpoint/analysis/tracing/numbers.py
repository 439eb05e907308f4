"""Integer arithmetic and branches on constants."""

import operator
from collections.abc import Callable

from pinchpoint.apk.bytecode import Instruction, Op
from pinchpoint.apk.dex import FieldRef

SDK_INT = FieldRef("android.os.Build$VERSION", "SDK_INT", "int")
ASSUMED_SDK = 35

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "add-int": operator.add,
    "sub-int": operator.sub,
    "rsub-int": lambda left, right: right - left,
    "mul-int": operator.mul,
    "and-int": operator.and_,
    "or-int": operator.or_,
    "xor-int": operator.xor,
    "shl-int": lambda left, right: left << (right & 31),
    "shr-int": lambda left, right: left >> (right & 31),
    "ushr-int": lambda left, right: (left & 0xFFFFFFFF) >> (right & 31),
}


def fold(variant: str, left: int, right: int) -> int | None:
    if variant not in _OPERATIONS:
        return None
    return (_OPERATIONS[variant](left, right) + (1 << 31)) % (1 << 32) - (1 << 31)


def next_after(branch: Instruction, at: int, value: int) -> int:
    """Where a branch goes. For an `if`, `value` is its first operand less its second."""
    if branch.op is Op.SWITCH:
        keys: tuple[int, ...] = branch.operand
        return branch.targets[keys.index(value)] if value in keys else at + 1
    return branch.targets[0] if getattr(operator, branch.variant)(value, 0) else at + 1

"""An app's code as parts that use each other, each with the constants that it holds.

A part is a class, or one static method of a renamed class, since R8 gathers those from all over.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from pinchpoint.apk.dex import Dex
from pinchpoint.apk.mentions import mentions_in
from pinchpoint.apk.program import Program

T = TypeVar("T")

_STATIC, _CONSTRUCTOR = 0x8, 0x10000


@dataclass(eq=False, slots=True)
class Part:
    class_name: str
    method_name: str = ""
    size: int = 0
    """In 16-bit units of code."""
    uses: list["Part"] = field(default_factory=list)
    constants: set[str | int] = field(default_factory=set)


def parts_of(program: Program, renamed: Collection[str]) -> list[Part]:
    """Classes come first."""
    classes = {name: Part(name) for name in program.classes}
    statics: dict[tuple[str, str], Part] = {}
    code: dict[Dex, dict[Part, list[int]]] = defaultdict(lambda: defaultdict(list))
    with program.reading():
        for each in program.classes.values():
            for index, flags, offset in each.method_rows:
                part = classes[each.name]
                if flags & (_STATIC | _CONSTRUCTOR) == _STATIC and each.name in renamed:
                    key = each.dex.method_name(index)
                    part = statics.setdefault(key, Part(*key))
                if offset:
                    code[each.dex][part].append(offset)
        for dex, offsets in code.items():
            _read(dex, offsets, classes, statics)
    for name, each in program.classes.items():
        parents = map(classes.get, (each.superclass or "", *each.interfaces))
        part = classes[name]
        part.uses = list(dict.fromkeys([*part.uses, *filter(None, parents)]))
    return [*classes.values(), *statics.values()]


def _read(
    dex: Dex,
    code: dict[Part, list[int]],
    classes: dict[str, Part],
    statics: dict[tuple[str, str], Part],
) -> None:
    def called(index: int) -> Part | None:
        name = dex.method_name(index)
        return statics.get(name) or classes.get(name[0])

    method = _by_operand(called)
    field_owner = _by_operand(lambda index: classes.get(dex.field_owner(index)))
    named_type = _by_operand(lambda index: classes.get(dex.type(index)))
    string = _by_operand(dex.string)
    for part, offsets in code.items():
        size, found = mentions_in(dex, offsets)
        part.size += size
        used = (*method(found.methods), *field_owner(found.fields), *named_type(found.types))
        part.uses = [each for each in dict.fromkeys(used) if each and each is not part]
        part.constants.update(string(found.strings))
        part.constants.update(int.from_bytes(n, "little", signed=True) for n in set(found.numbers))


def _by_operand(look_up: Callable[[int], T]) -> Callable[[Iterable[bytes]], Iterator[T]]:
    one = cache(lambda operand: look_up(int.from_bytes(operand, "little")))
    return lambda operands: map(one, filter(None, dict.fromkeys(operands)))

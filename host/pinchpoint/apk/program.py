"""An app's classes across all its DEX files: the hierarchy, members and who refers to them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from pinchpoint.apk import references
from pinchpoint.apk.app import App
from pinchpoint.apk.archive import damaged, open_archive
from pinchpoint.apk.bytecode import (
    Code,
    Instruction,
    Op,
    calls_and_allocations,
    decode,
    decoded_places,
    outlined,
)
from pinchpoint.apk.dex import READ_FAULTS, ClassRow, Dex, DexError, FieldRef, MethodRef
from pinchpoint.apk.framework import framework_supertypes

_PRIVATE, _STATIC, _NATIVE = 0x2, 0x8, 0x100
_INTERFACE, _ABSTRACT, _SYNTHETIC, _CONSTRUCTOR = 0x200, 0x400, 0x1000, 0x10000


class Method:
    def __init__(self, program: "Program", dex: Dex, index: int, flags: int, offset: int) -> None:
        self.ref = dex.method(index)
        self.is_static = bool(flags & _STATIC)
        self.is_private = bool(flags & _PRIVATE)
        self.is_native = bool(flags & _NATIVE)
        self.has_code = bool(offset)
        self._program, self._dex, self._offset = program, dex, offset

    def __repr__(self) -> str:
        return str(self.ref)

    @cached_property
    def code(self) -> Code:
        """Empty if there is none, or if it cannot be decoded, which `Program.unreadable` notes."""
        try:
            if self.has_code:
                return decode(self._dex, self._offset, self.ref, self.is_static)
        except READ_FAULTS as error:
            self._program.unreadable[self.ref] = f"{type(error).__name__}: {error}"
        return Code((), [])

    @cached_property
    def decoded_places(self) -> list[int | None]:
        """For each Dalvik instruction, as probes count them, its place in `code`."""
        return decoded_places(self._dex, self._offset) if self.code.instructions else []

    def new_calls_and_allocations(self, seen: dict[Dex, set[int]]) -> list[Instruction]:
        """Without registers, and without those in `seen`, which starts empty and is added to."""
        if not self.has_code:
            return []
        known = seen.setdefault(self._dex, set())
        try:
            numbers = calls_and_allocations(self._dex, self._offset) - known
            found = [outlined(self._dex, number) for number in numbers]
        except READ_FAULTS:
            return []
        known |= numbers
        return found


class Class:
    def __init__(self, program: "Program", dex: Dex, row: ClassRow) -> None:
        self.name, self.superclass, self.interfaces = row.name, row.superclass, row.interfaces
        self.is_interface = bool(row.flags & _INTERFACE)
        self.is_concrete = not row.flags & (_INTERFACE | _ABSTRACT)
        self.is_synthetic = bool(row.flags & _SYNTHETIC)
        self._program, self.dex, self._offset = program, dex, row.data_offset

    @cached_property
    def method_rows(self) -> list[tuple[int, int, int]]:
        """The index, access flags and code offset of each method that it declares."""
        with self._program.reading():
            return self.dex.methods_in(self._offset)

    @cached_property
    def methods(self) -> dict[str, Method]:
        """The methods that it declares, by signature."""
        with self._program.reading():
            methods = [Method(self._program, self.dex, *row) for row in self.method_rows]
        return {method.ref.signature: method for method in methods}

    @cached_property
    def fields(self) -> dict[FieldRef, int]:
        """The fields that it declares, with their access flags."""
        with self._program.reading():
            rows = self.dex.fields_in(self._offset)
            return {self.dex.field(index): flags for index, flags in rows}

    @cached_property
    def synthetic_numbers(self) -> list[FieldRef]:
        """The compiler's own integer fields, such as the tag of a class that R8 merged."""
        made = (
            f for f, flags in self.fields.items() if flags & (_SYNTHETIC | _STATIC) == _SYNTHETIC
        )
        return [field for field in made if field.type in ("int", "byte")]

    @cached_property
    def looks_merged(self) -> bool:
        """R8 adds no tag if only the constructors differ, but it widens the fields to `Object`."""
        if self.synthetic_numbers:
            return True
        constructors = sum(
            f & (_CONSTRUCTOR | _STATIC) == _CONSTRUCTOR for _, f, _ in self.method_rows
        )
        widened = (f.type == "java.lang.Object" and not n & _STATIC for f, n in self.fields.items())
        return constructors != 1 and any(widened)


class Place(NamedTuple):
    """One instruction of one method."""

    method: Method
    at: int

    @property
    def instruction(self) -> Instruction:
        return self.method.code.instructions[self.at]


class Program:
    def __init__(self, app: App) -> None:
        self._path: Path = app.path
        self._dexes: list[Dex] = []
        self.classes: dict[str, Class] = {}
        self.unreadable: dict[MethodRef, str] = {}
        self._children: dict[str, list[str]] = defaultdict(list)
        for apk in app.apks:
            with open_archive(apk) as archive, self.reading():
                for _, data in archive.dex_files():
                    self._add(Dex(data))
        self.lineage = cache(self._lineage)
        self._inherited = cache(self._app_supertypes)
        self.supertypes = cache(self._supertypes)
        self.subtypes = cache(self._subtypes)
        self.methods_named = cache(self._methods_named)
        self.resolve = cache(self._resolve)
        self.implementations = cache(self._implementations)
        self.declaration = cache(self._declaration)
        self.calls_named = cache(self._calls_named)
        self.callers = cache(self._callers)
        self.accesses = cache(self._accesses)
        self.allocations = cache(self._allocations)
        self._references = cache(references.References)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A fault in a DEX file's tables, unlike one in a method's code, ends the work."""
        try:
            yield
        except (DexError, *READ_FAULTS) as error:
            raise damaged(self._path, f"a DEX file's tables are corrupt ({error})") from error

    def is_a(self, name: str, supertype: str) -> bool:
        return supertype in self.supertypes(name)

    def is_class(self, name: str) -> bool:
        """Whether the app defines this type, and not as an interface."""
        return name in self.classes and not self.classes[name].is_interface

    def _methods_named(self, name: str) -> list[Method]:
        """The methods with this name that the app defines."""
        with self.reading():
            refs = [dex.method(index) for dex in self._dexes for index in dex.methods_named(name)]
        return list(dict.fromkeys(filter(None, map(self._defined, refs))))

    def method_named(self, name: str) -> Method | None:
        """`name` is as hits and evidence give it, with the class and the descriptor."""
        head, bracket, rest = name.partition("(")
        owner, _, simple_name = head.rpartition(".")
        return self.resolve(owner, simple_name + bracket + rest)

    def has_text(self, prefix: str) -> bool:
        with self.reading():
            return any(True for dex in self._dexes for _ in dex.strings_starting(prefix))

    def loads_of_text(self, prefix: str) -> list[Place]:
        return self._places(
            lambda dex: dex.strings_starting(prefix),
            references.STRING_LOADS,
            lambda each: each.op is Op.STRING and each.operand.startswith(prefix),
        )

    def loads_of_number(self, number: int) -> list[Place]:
        """For a number that needs all its 32 bits."""
        with self.reading():
            candidates = [
                dex.method(method)
                for dex in self._dexes
                for method in self._references(dex).methods_loading(number)
            ]
        return self._places_in(candidates, lambda i: i.op is Op.CONST and i.operand == number)

    def _add(self, dex: Dex) -> None:
        self._dexes.append(dex)
        for row in dex.classes():
            # The first definition wins, and the framework's comes before any stub of R8's.
            if row.name not in self.classes and not _belongs_to_framework(row.name):
                self.classes[row.name] = Class(self, dex, row)
                for parent in filter(None, (row.superclass, *row.interfaces)):
                    self._children[parent].append(row.name)

    def _lineage(self, name: str) -> tuple[str, ...]:
        """The class and its superclasses, nearest first, as far as they are known."""
        chain: dict[str, None] = {}
        current: str | None = name
        while current and current not in chain:
            chain[current] = None
            current = next(iter(self._parents(current)), None)
        return tuple(chain)

    def _parents(self, name: str) -> Iterable[str]:
        if found := self.classes.get(name):
            return filter(None, (found.superclass, *found.interfaces))
        return framework_supertypes().get(name, ())

    def _supertypes(self, name: str) -> frozenset[str]:
        """Itself included."""
        return frozenset(_closure(name, self._parents)) | {"java.lang.Object"}

    def _subtypes(self, name: str) -> tuple[str, ...]:
        """Those that the app defines, itself included."""
        framework = framework_supertypes()

        def children(parent: str) -> list[str]:
            built_in = () if parent in self.classes else framework
            inherited = [child for child in built_in if parent in framework[child]]
            return inherited + self._children.get(parent, [])

        return tuple(each for each in _closure(name, children) if each in self.classes)

    def _resolve(self, name: str, signature: str) -> Method | None:
        """The method that an object of this class would run, unless it is the framework's."""
        for each in self.lineage(name):
            if each in self.classes and (method := self.classes[each].methods.get(signature)):
                return method
        for supertype in self._inherited(name):
            if (method := supertype.methods.get(signature)) and method.has_code:
                return method
        return None

    def _app_supertypes(self, name: str) -> list[Class]:
        return [
            self.classes[each] for each in _closure(name, self._parents) if each in self.classes
        ]

    def _implementations(self, name: str, signature: str) -> tuple[Method, ...]:
        """What a virtual call may run in the app, judged by the class hierarchy alone."""
        resolved = (self.resolve(each, signature) for each in self.subtypes(name))
        return tuple(dict.fromkeys(m for m in resolved if m and (m.has_code or m.is_native)))

    def _declaration(self, field: FieldRef) -> FieldRef:
        """Code may name a field through a subclass."""
        for each in self.lineage(field.owner):
            declared = field._replace(owner=each)
            if each not in self.classes or declared in self.classes[each].fields:
                return declared
        return field

    def _defined(self, ref: MethodRef) -> Method | None:
        owner = self.classes.get(ref.owner)
        return owner.methods.get(ref.signature) if owner else None

    def _calls_named(self, name: str) -> list[Place]:
        return self._places(
            lambda dex: dex.methods_named(name),
            references.CALLS,
            lambda each: each.op is Op.INVOKE and each.operand.name == name,
        )

    def _callers(self, method: Method) -> list[Place]:
        own = method.ref
        is_fixed = method.is_static or method.is_private

        def may_run(called: MethodRef) -> bool:
            if called.descriptor != own.descriptor or called.name != own.name:
                return False
            if not is_fixed and own.name != "<init>" and self.is_a(own.owner, called.owner):
                return True
            return self.is_a(called.owner, own.owner) and (
                self.resolve(called.owner, called.signature) is method
            )

        def indexes(dex: Dex) -> Iterable[int]:
            if own.name == "<init>":
                named = (i for each in self.subtypes(own.owner) for i in dex.methods_of(each))
                return (index for index in named if may_run(dex.method(index)))
            return (index for index in dex.methods_named(own.name) if may_run(dex.method(index)))

        return self._places(
            indexes, references.CALLS, lambda each: each.op is Op.INVOKE and may_run(each.operand)
        )

    def _accesses(self, field: FieldRef, op: Op) -> list[Place]:
        """The reads (`Op.GET`) or writes (`Op.PUT`) of a field, given as its declaration."""

        def is_it(named: FieldRef) -> bool:
            return (
                named[1:] == field[1:]
                and self.is_a(named.owner, field.owner)
                and self.declaration(named) == field
            )

        def indexes(dex: Dex) -> Iterable[int]:
            named = (i for each in self.subtypes(field.owner) for i in dex.fields_of(each))
            return (index for index in named if is_it(dex.field(index)))

        opcodes = references.FIELD_READS if op is Op.GET else references.FIELD_WRITES
        return self._places(indexes, opcodes, lambda each: each.op is op and is_it(each.operand))

    def _allocations(self, name: str) -> list[Place]:
        return self._places(
            lambda dex: dex.types_named(name),
            references.ALLOCATIONS,
            lambda each: each.op is Op.NEW and each.operand == name,
        )

    def _places(
        self,
        indexes_in: Callable[[Dex], Iterable[int]],
        opcodes: frozenset[int],
        wanted: Callable[[Instruction], bool],
    ) -> list[Place]:
        with self.reading():
            candidates = [
                dex.method(method)
                for dex in self._dexes
                for index in indexes_in(dex)
                for method in self._references(dex).methods_mentioning(index, opcodes)
            ]
        return self._places_in(candidates, wanted)

    def _places_in(
        self, candidates: list[MethodRef], wanted: Callable[[Instruction], bool]
    ) -> list[Place]:
        return [
            Place(method, at)
            for method in filter(None, map(self._defined, dict.fromkeys(candidates)))
            for at, instruction in enumerate(method.code.instructions)
            if wanted(instruction)
        ]


Reader = Callable[[App], Program]
"""`Program` itself, or what gives several passes over an app the same one."""


def _belongs_to_framework(name: str) -> bool:
    return name.startswith(("android.view.", "android.widget.", "android.app.", "java."))


def _closure(start: str, neighbours: Callable[[str], Iterable[str]]) -> list[str]:
    order, seen = [start], {start}
    for name in order:
        for neighbour in neighbours(name):
            if neighbour not in seen:
                seen.add(neighbour)
                order.append(neighbour)
    return order

"""With R8's mapping, a trace is asked for and read in the names of the app's source."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pinchpoint.apk import App
from pinchpoint.apk.mapping import Mapping, read_mapping
from pinchpoint.apk.program import Program
from pinchpoint.errors import InputError
from pinchpoint.provisioning.tracing import trace_regex

_MAX_PATTERNS = 1500
_METHOD = re.compile(r"^\s+(\d+:\d+:)?\S+ ([^\s(]+)\((.*)\)\S* -> (\S+)$", re.MULTILINE)
_TYPE = re.compile(r"(\[*)(?:L([^;]+);|(.))")
_PRIMITIVES = {
    **{"Z": "boolean", "B": "byte", "C": "char", "S": "short"},
    **{"I": "int", "J": "long", "F": "float", "D": "double"},
}


class _Source(NamedTuple):
    name: str
    """With its class."""
    parameters: str


class SourceNames:
    def __init__(self, mapping: Mapping, classes: Sequence[str]) -> None:
        """`classes` are those of the APK that have code."""
        self._mapping = mapping
        self._classes = classes
        self._methods = cache(self._read_methods)
        self.of = cache(self._of)

    @classmethod
    def read(cls, app: App, path: str) -> "SourceNames":
        classes = Program(app).classes
        with_code = [n for n, c in classes.items() if any(m.has_code for m in c.methods.values())]
        return cls(read_mapping(Path(path), classes), with_code)

    def patterns_for(self, patterns: Sequence[str]) -> tuple[str, ...]:
        """In the APK's names. A pattern that fits no name of the source stays as it is."""
        renamed = [each for pattern in patterns for each in self._renamed(pattern) or [pattern]]
        if len(renamed) > _MAX_PATTERNS:
            raise InputError(f"--trace names {len(renamed):,} renamed parts of the app; narrow it")
        return tuple(dict.fromkeys(renamed))

    def _renamed(self, pattern: str) -> list[str]:
        wanted, found = re.compile(trace_regex([pattern])), []
        for name in self._classes:
            if wanted.fullmatch(self._mapping.classes.get(name, name)):
                found.append(name)
                continue
            for new, sources in self._methods(name).items():
                if new != "<clinit>" and any(wanted.fullmatch(each.name) for each in sources):
                    found.append(f"{name}.{new}")
        return found

    def _of(self, method: str) -> str:
        """Such as `a.Zoom.zoomTo`. Where R8 has left it unclear, each that it may be."""
        whole, _, descriptor = method.partition("(")
        owner, _, name = whole.rpartition(".")
        sources = self._methods(owner).get(name, [])
        parameters = ",".join(
            (_PRIMITIVES.get(primitive) or self._class_of(path)) + "[]" * len(depth)
            for depth, path, primitive in _TYPE.findall(descriptor.partition(")")[0])
        )
        fitting = [each for each in sources if each.parameters == parameters] or sources
        names = sorted({each.name for each in fitting})
        return " or ".join(names[:4]) or f"{self._class_of(owner)}.{name}"

    def _class_of(self, path: str) -> str:
        name = path.replace("/", ".")
        return self._mapping.classes.get(name, name)

    def _read_methods(self, owner: str) -> dict[str, list[_Source]]:
        """By their new names. What was inlined comes before the method that holds it."""
        outermost = {}
        for lines, old, parameters, new in _METHOD.findall(self._mapping.members.get(owner, "")):
            name = old if "." in old else f"{self._class_of(owner)}.{old}"
            outermost[new, lines or (old, parameters)] = _Source(name, parameters)
        methods = defaultdict(list)
        for (new, _), source in outermost.items():
            methods[new].append(source)
        return methods

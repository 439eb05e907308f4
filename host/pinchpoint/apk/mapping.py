"""Reads the original names from R8's or ProGuard's `mapping.txt`."""

import re
from collections import Counter
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from pinchpoint.errors import InputError

_REMEDY = "give --mapping the mapping.txt of this build"
_CLASS = re.compile(r"^([^\s#]\S*) -> (\S+):[ \t]*$", re.MULTILINE)
# A method that was inlined comes before the one that holds it, with the same range of lines.
_METHOD = re.compile(r"^\s+(?:(\d{1,9}):(\d{1,9}):)?\S+ ([^\s(]+)\(.*\)\S* -> (\S+)$", re.MULTILINE)
# A range this long stands for whatever lines no other has.
_LONGEST_RANGE = 200


class Mapping(NamedTuple):
    classes: dict[str, str]
    """The original name of each class."""
    members: dict[str, str]
    """Each class's lines."""

    def method_origins(self, name: str) -> dict[str, Counter[str]]:
        """For each method name in a class, the classes in which its code was written.

        Each is counted by its lines, of which R8 mostly makes one for each unit of code.
        """
        own = self.classes.get(name, name)
        outermost: dict[tuple[str, object, int], str] = {}
        for first, last, original, new in _METHOD.findall(self.members.get(name, "")):
            lines = min(max(int(last) - int(first), 0) + 1, _LONGEST_RANGE) if first else 1
            key, origin = (new, first or original, lines), original.rpartition(".")[0] or own
            # R8 names the switch that it writes for a merged class by that class's new package.
            if origin != own and origin.rpartition(".")[2] == own.rpartition(".")[2]:
                outermost.setdefault(key, "")
            else:
                outermost[key] = origin
        origins: dict[str, Counter[str]] = {}
        for (new, _, lines), origin in outermost.items():
            origins.setdefault(new, Counter()).update({origin: lines} if origin else {})
        return origins


def read_mapping(path: Path, classes: Container[str]) -> Mapping:
    """`classes` are the app's, which the mapping must fit."""
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; {_REMEDY}") from error
    _, *fields = _CLASS.split(text)
    if not fields:
        raise InputError(f"{path} is no R8 or ProGuard mapping; {_REMEDY}")
    originals, names, members = fields[::3], fields[1::3], fields[2::3]
    kept = [name for name in names if not name.startswith("R8$$REMOVED")]
    if 2 * sum(name in classes for name in kept) < len(kept):
        raise InputError(f"{path} names classes that this app does not have; {_REMEDY}")
    return Mapping(dict(zip(names, originals, strict=True)), dict(zip(names, members, strict=True)))

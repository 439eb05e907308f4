"""Class patterns, and the user's corrections to what counts as the app's own code."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import filterfalse
from typing import NamedTuple

from pinchpoint.apk import Libraries
from pinchpoint.errors import InputError


def pattern_regex(pattern: str) -> str:
    """A regular expression, for Python or Java, that matches whole dotted class names.

    A pattern names a class or a package, with all that is inside it. `*` stands for any text.
    """
    if not re.fullmatch(r"[\w.$*-]+", pattern):
        raise InputError(f"'{pattern}' is not a class pattern; write one like com.example or *Test")
    parts = re.split(r"\*+", pattern.removesuffix("."))
    return ".*".join(map(re.escape, parts)) + r"(?:[.$].*)?"


class Share(NamedTuple):
    """The app's own code, method by method."""

    classes: frozenset[str]
    exceptions: frozenset[str] = frozenset()
    """As `CLASS.NAME`, the methods that R8 put into a class of the other side."""

    def has(self, class_name: str, method_name: str) -> bool:
        return (class_name in self.classes) != (f"{class_name}.{method_name}" in self.exceptions)


class OwnCode:
    """Whether a class is the app's own: `own` patterns first, then `library`, then `libraries`."""

    def __init__(
        self,
        own: Sequence[str] = (),
        library: Sequence[str] = (),
        libraries: Libraries | None = None,
    ) -> None:
        self._libraries = libraries or Libraries()
        self._own = re.compile("|".join(map(pattern_regex, own)))
        self._library = re.compile("|".join(map(pattern_regex, library)))

    def __call__(self, class_name: str) -> bool:
        verdict = self.verdict(class_name)
        return not self._libraries.is_library(class_name) if verdict is None else verdict

    def share_of(self, classes: Collection[str]) -> Share:
        own = frozenset(filterfalse(self._libraries.is_library, classes))
        return self.corrected(Share(own, self._libraries.exceptions), classes)

    def corrected(self, share: Share, classes: Iterable[str]) -> Share:
        """By the patterns, each of which speaks of whole classes."""
        said = {name: side for name in classes if (side := self.verdict(name)) is not None}
        own = share.classes.difference(said).union(name for name in said if said[name])
        kept = (each for each in share.exceptions if each.rpartition(".")[0] not in said)
        return Share(own, frozenset(kept))

    def verdict(self, class_name: str) -> bool | None:
        """What the patterns alone say."""
        if self._own.fullmatch(class_name):
            return True
        return False if self._library.fullmatch(class_name) else None

"""Tells the app's own code from the libraries that it bundles."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

_GENERATED_R = re.compile(r"(?:.*\.)?R(?:\$[a-z]+)?")


class Ownership(Struct, frozen=True):
    """How the app's own code was told from its libraries', and how sure that is."""

    basis: Literal["names", "inferred", "mapping"] = "names"
    own_share: float | None = None
    """Of all the code, by size. It is not measured where names tell."""
    doubtful_share: float = 0.0
    """Of all the code, that which was put on one side against some of its evidence."""

    def __str__(self) -> str:
        if self.own_share is None:
            return "told from libraries by its names"
        if self.basis == "mapping":
            return f"{self.own_share:.0%} of the code, by the mapping"
        return (
            f"about {self.own_share:.0%} of the code, give or take "
            f"{max(self.doubtful_share, 0.01):.0%}; inferred, as the app is "
            "minified (--mapping makes it exact)"
        )


class Libraries(Struct, frozen=True):
    """One app's library code, from `libraries_of`. `Libraries()` goes by names alone."""

    ownership: Ownership = Ownership()
    renamed: frozenset[str] = frozenset()
    """The library classes whose names do not show it."""
    moved: frozenset[str] = frozenset()
    """As `CLASS.NAME`, the static methods that R8 moved into a class of the other side."""
    mixed: frozenset[str] = frozenset()
    """The classes that R8 merged from several, so that one method may hold code of both sides."""
    mostly_moved: frozenset[str] = frozenset()
    """Like `moved`, for methods that may also hold some code of their class's side."""

    def is_library(self, class_name: str) -> bool:
        return class_name in self.renamed or is_library(class_name)

    def is_library_method(self, class_name: str, method_name: str) -> bool:
        """False in doubt."""
        if f"{class_name}.{method_name}" in self.moved:
            return not self.is_library(class_name)
        return self.is_library(class_name) and class_name not in self.mixed

    @property
    def exceptions(self) -> frozenset[str]:
        """The methods that coverage counts on the other side than their class."""
        return self.moved | self.mostly_moved


def is_library(class_name: str) -> bool:
    """By its dotted name alone, so a renamed class counts as the app's. `Libraries` knows more."""
    return class_name.startswith(_prefixes())


def is_generated_r(class_name: str) -> bool:
    """Whether this is one of the resource id classes that the build generates."""
    return _GENERATED_R.fullmatch(class_name) is not None


@cache
def _prefixes() -> tuple[str, ...]:
    lines = Path(__file__).with_name("libraries.txt").read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))

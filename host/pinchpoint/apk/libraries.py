"""Tells the app's own code from the libraries that it bundles."""

import re
from functools import cache
from pathlib import Path

_GENERATED_R = re.compile(r"(?:.*\.)?R(?:\$[a-z]+)?")


def is_library(class_name: str) -> bool:
    """Whether a dotted class name is in a known library. Renamed classes count as the app's."""
    return class_name.startswith(_prefixes())


def is_generated_r(class_name: str) -> bool:
    """Whether this is one of the resource id classes that the build generates."""
    return _GENERATED_R.fullmatch(class_name) is not None


@cache
def _prefixes() -> tuple[str, ...]:
    lines = Path(__file__).with_name("libraries.txt").read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))

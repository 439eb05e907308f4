"""What a piece of code's constants say about whose it is."""

import re
from collections.abc import Mapping

from pinchpoint.apk.fingerprints import (
    function_mark,
    is_in_a_library,
    number_mark,
    resource_mark,
    text_mark,
)
from pinchpoint.apk.libraries import is_library

_ICON = re.compile(r"(AutoMirrored\.)?(Filled|Outlined|Rounded|Sharp|TwoTone)\.\w+")
_WORD = re.compile(r"\W*[a-zA-Z]?[a-z]*\W*")
_LABEL = re.compile(r"(.*, |\w+\()\w+=")
# Kotlin names a lambda's receiver after the function that is called, whoever calls it.
_RECEIVER = "$this$"
_APP_RESOURCES = 0x7F
_ANDROID_RESOURCES = range(0x0101_0000, 0x0112_0000)
# An app may well use a word that some library has too.
_KNOWN_WORD = 0.25
# Libraries put their package in the names of their keys, which shows even one without fingerprints.
_LIBRARY_NAME = 3
# A data class's `toString` has a label for each field, and each version renames some.
_LABEL_WEIGHT = 0.4
_LIBRARY_FUNCTION = 20
_PLATFORM = ("android.", "java.", "javax.", "kotlin.")


def lean_of(constant: str | int, resource_names: Mapping[int, str]) -> float:
    """Negative for a library's constant, and 1 for one that no known library has."""
    if isinstance(constant, str):
        mark = text_mark(constant)
        if _ICON.fullmatch(constant):
            return -_KNOWN_WORD  # R8 copies an icon into the one place that uses it.
        if constant.startswith(_RECEIVER):
            return 0
        if is_library(constant) and not constant.startswith(_PLATFORM):
            return -_LIBRARY_NAME
        if mark and _LABEL.fullmatch(constant):
            return -_LABEL_WEIGHT if is_in_a_library(mark) else _LABEL_WEIGHT
        if mark and _WORD.fullmatch(constant):
            return -_KNOWN_WORD if is_in_a_library(mark) else 1
    elif constant >> 24 == _APP_RESOURCES:
        mark = resource_mark(name) if (name := resource_names.get(constant)) else None
    elif constant in _ANDROID_RESOURCES:
        mark = None
    else:
        mark = number_mark(constant)
        if mark and is_in_a_library(mark):
            # Other keys are of the small functions that get inlined into the app.
            return -_LIBRARY_FUNCTION if is_in_a_library(function_mark(constant)) else -_KNOWN_WORD
    return 0 if mark is None else -1 if is_in_a_library(mark) else 1

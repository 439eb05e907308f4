"""Gives renamed components the names that they have in the source."""

from msgspec.structs import replace

from pinchpoint.analysis.gesture_map import Component
from pinchpoint.apk import is_library
from pinchpoint.apk.mapping import Mapping


def with_original_name(component: Component, mapping: Mapping) -> Component:
    names = {mapping.classes.get(component.name, component.name)}
    # R8 moves composables into other classes, so each call's method says whose it is.
    methods = (each.method.partition("(")[0] for each in component.evidence if each.at is not None)
    written_in = {
        origin.partition("$")[0]
        for owner, _, name in (each.rpartition(".") for each in methods)
        for origin in mapping.method_origins(owner).get(name, ())
        if not is_library(origin)
    }
    original = ", ".join(sorted(written_in or names))
    return component if original == component.name else replace(component, original=original)

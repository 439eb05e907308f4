"""Finds one app's library code, by its mapping or by inference."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pinchpoint.apk.app import App
from pinchpoint.apk.bytecode import code_span
from pinchpoint.apk.inference import infer_libraries
from pinchpoint.apk.libraries import Libraries, Ownership, is_library
from pinchpoint.apk.made_up_names import nameless_packages
from pinchpoint.apk.mapping import Mapping, read_mapping
from pinchpoint.apk.program import Program, Reader
from pinchpoint.apk.resources import entries_of

# Strings would tell more, but reading them in every language takes longer than all the rest.
_RESOURCE_TYPES = ("id", "layout", "menu", "xml")


def libraries_of(app: App, mapping: str | Path | None = None, read: Reader = Program) -> Libraries:
    """The gesture map keeps the answer, so a run need not ask."""
    with without_cycle_collection():
        program = read(app)
        if mapping is not None:
            return _by_mapping(program, read_mapping(Path(mapping), program.classes))
        if packages := nameless_packages(program.classes, app.package):
            return infer_libraries(program, packages, _resource_names(app))
        return Libraries()


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """For work that keeps nearly all that it allocates, so looking for garbage only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _by_mapping(program: Program, mapping: Mapping) -> Libraries:
    renamed, moved, mixed, mostly_moved = (set[str]() for _ in range(4))
    sizes = {False: 0, True: 0}
    for name, each in program.classes.items():
        in_library = is_library(mapping.classes.get(name, name))
        if in_library and not is_library(name):
            renamed.add(name)
        origins = mapping.method_origins(name)
        with program.reading():
            for index, _, offset in each.method_rows:
                method = each.dex.method_name(index)[1]
                lines = {False: 0, True: 0}
                for origin, count in origins.get(method, {}).items():
                    lines[is_library(origin)] += count
                if is_mixed := all(lines.values()):
                    mixed.add(name)
                if is_moved := lines[not in_library] > lines[in_library]:
                    (mostly_moved if is_mixed else moved).add(f"{name}.{method}")
                sizes[in_library != is_moved] += len(code_span(each.dex, offset)) if offset else 0
    share = round(sizes[False] / max(sum(sizes.values()), 1), 3)
    found = map(frozenset, (renamed, moved, mixed, mostly_moved))
    return Libraries(Ownership("mapping", share), *found)


def _resource_names(app: App) -> dict[int, str]:
    return {each.number: each.name for each in entries_of(app, _RESOURCE_TYPES)}

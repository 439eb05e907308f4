"""An app's resources: their entries, the names of view ids, and each id's class in the layouts."""

import logging
import struct
from collections.abc import Collection
from functools import cache, cached_property
from pathlib import Path

from pinchpoint.apk.app import App
from pinchpoint.apk.archive import MAX_TABLE_BYTES, MAX_XML_BYTES, open_archive
from pinchpoint.apk.binary_xml import ANDROID, parse_xml
from pinchpoint.apk.chunks import CHUNK_FAULTS
from pinchpoint.apk.resource_table import Entry, entries_in

log = logging.getLogger(__name__)

_TABLE = "resources.arsc"


def entries_of(app: App, type_names: Collection[str]) -> list[Entry]:
    """From each APK's table in turn. Of a damaged table, those that come before the damage."""
    entries: list[Entry] = []
    for apk in app.apks:
        with open_archive(apk) as archive:
            if _TABLE not in archive.names:
                continue
            data = archive.read(_TABLE, MAX_TABLE_BYTES)
        try:
            entries.extend(entries_in(data, type_names))
        except CHUNK_FAULTS:
            _warn_of_damage(apk)
    return entries


@cache
def _warn_of_damage(apk: Path) -> None:
    log.warning("%s has a %s that cannot be read, so views lack ids", apk, _TABLE)


class Resources:
    def __init__(self, app: App) -> None:
        self._app = app
        self._classes: dict[str, set[str]] = {}
        self._parsed: set[str] = set()

    def id_name(self, number: int) -> str:
        """The entry name of one of the app's ids, or "" if it has no such id."""
        return self._table[0].get(number, "")

    def has_id(self, id_name: str) -> bool:
        return id_name in self._table[0].values()

    def id_names(self) -> set[str]:
        return set(self._table[0].values())

    def view_classes(self, id_name: str) -> set[str]:
        """The tags that carry this id. A framework view's tag has no package."""
        for number in (number for number, name in self._table[0].items() if name == id_name):
            for path, data in self._layouts.items():
                if path not in self._parsed and struct.pack("<I", number) in data:
                    self._parsed.add(path)
                    self._read_layout(data)
        return self._classes.get(id_name, set())

    def _read_layout(self, data: bytes) -> None:
        root = parse_xml(data)
        for element in () if root is None else root.iter("*"):
            name = self._id_names.get(element.get(ANDROID + "id", ""))
            if name:
                tag = element.get("class", "") if element.tag == "view" else element.tag
                self._classes.setdefault(name, set()).add(tag)

    @cached_property
    def _id_names(self) -> dict[str, str]:
        """By the way that `parse_xml` writes a reference."""
        return {f"@{number:08X}": name for number, name in self._table[0].items()}

    @cached_property
    def _layouts(self) -> dict[str, bytes]:
        layouts = {}
        for apk in self._app.apks:
            with open_archive(apk) as archive:
                for path in sorted(self._table[1].intersection(archive.names)):
                    layouts[path] = archive.read(path, MAX_XML_BYTES)
        return layouts

    @cached_property
    def _table(self) -> tuple[dict[int, str], set[str]]:
        """The ids' names, and the layouts' paths, which a shrinker may have renamed."""
        entries = entries_of(self._app, ("id", "layout"))
        ids = {each.number: each.name for each in entries if each.type_name == "id"}
        return ids, {each.text for each in entries if each.type_name == "layout"}

"""Which code a run took for the app's own, kept so that what reads its folder agrees with it."""

from pathlib import Path

import msgspec
from msgspec import Struct

from pinchpoint.apk import Libraries
from pinchpoint.coverage import OwnCode
from pinchpoint.formats.documents import read_document
from pinchpoint.runs.records import Summary

OWNERSHIP = "ownership.json"


class _Stored(Struct, kw_only=True):
    format: int = 1
    libraries: Libraries


def ownership_json(libraries: Libraries) -> bytes:
    return msgspec.json.encode(_Stored(libraries=libraries), order="deterministic") + b"\n"


class Owners:
    """A folder without the file goes by names, and by the run's `--own` and `--library`."""

    def __init__(self, folder: Path, summary: Summary) -> None:
        file, remedy = folder / OWNERSHIP, "restore it, or delete it to go by class names"
        stored = (
            read_document(file, _Stored, "a run's ownership", remedy) if file.exists() else None
        )
        self._libraries = stored.libraries if stored else Libraries()
        own, library = (_patterns(summary.options.get(key)) for key in ("own", "library"))
        self._own_code = OwnCode(own, library, self._libraries)
        self._package = summary.package

    def is_library(self, class_name: str) -> bool:
        return not self._own_code(class_name)

    def is_library_method(self, class_name: str, method_name: str) -> bool:
        if (is_own := self._own_code.verdict(class_name)) is not None:
            return not is_own
        is_in_package = class_name.startswith(f"{self._package}.")
        if is_in_package and class_name not in self._libraries.renamed:
            return f"{class_name}.{method_name}" in self._libraries.moved
        return self._libraries.is_library_method(class_name, method_name)


def _patterns(given: object) -> list[str]:
    return list(map(str, given)) if isinstance(given, list | tuple) else []

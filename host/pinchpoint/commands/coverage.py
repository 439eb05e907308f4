"""The `coverage` commands as functions. Each raises `InputError` rather than overwrite anything."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pinchpoint.apk import open_app
from pinchpoint.coverage import Coverage, OwnCode, load_coverage
from pinchpoint.coverage.folder import is_coverage_folder
from pinchpoint.coverage.hits import clear_hits, hit_files, read_hits, union
from pinchpoint.coverage.html_report import write_html
from pinchpoint.coverage.map_libraries import libraries_in
from pinchpoint.coverage.new_output import new_output
from pinchpoint.coverage.probe_map import read_probe_map
from pinchpoint.coverage.xml_reports import acvtool_xml, jacoco_xml
from pinchpoint.errors import InputError
from pinchpoint.provisioning.interrupts import run_async

_XML_WRITERS = {"jacoco": jacoco_xml, "acvtool": acvtool_xml}


def reset_coverage(probes: str | Path, *, device: str | None = None) -> int:
    """Zeroes the probe files in the folder that an app writes to, and returns how many there are.

    The app may be running. With `device`, a phone's serial, `probes` is the app's package name.
    """
    if device is not None:
        with _copied_from(device, str(probes), then_clear=True) as folder:
            return len(hit_files(folder))
    if is_coverage_folder(Path(probes)):
        raise InputError(f"{probes} holds saved coverage; give the folder that the app writes to")
    files = hit_files(Path(probes))
    clear_hits(files)
    return len(files)


def pull_coverage(
    probes: str | Path, probe_map: str | Path, out: str | Path, *, device: str | None = None
) -> Coverage:
    """Merges the probe files of an app's processes into the new coverage folder `out`.

    With `device`, a phone's serial, `probes` is the app's package name.
    """
    read = read_probe_map(Path(probe_map))
    source = nullcontext(Path(probes)) if device is None else _copied_from(device, str(probes))
    with source as folder:
        files = hit_files(folder)
        if device is not None:
            # An update keeps the app's folder, with the files of earlier builds.
            files = [f for f in files if read.layout_hash[:16] in f.name] or files
        if not files:
            raise InputError(f"{probes} holds no .hits file; run the instrumented app first")
        hits = union((read_hits(file, read.stamp) for file in files), read.probes)
    own_code = OwnCode(libraries=libraries_in(Path(probe_map)))
    own = own_code.share_of([each.name for each in read.counted])
    return _saved(Coverage(Path(probe_map), read, hits, own, None), Path(out))


def merge_coverage(folders: Sequence[str | Path], out: str | Path) -> Coverage:
    """Merges coverage folders or run folders of one instrumented app into the new folder `out`.

    The first folder decides which code is the app's own.
    """
    if not folders:
        raise InputError("there is nothing to merge; give at least one folder")
    parts = [_load(Path(folder)) for folder in folders]
    first = parts[0].probe_map
    for folder, part in zip(folders, parts, strict=True):
        if part.probe_map.stamp != first.stamp:
            same_apk = part.probe_map.apk_hash == first.apk_hash
            cause = "was instrumented in another way" if same_apk else "comes from another APK"
            raise InputError(f"{folder} {cause} than {folders[0]}; report on them separately")
    known = (part.gesture_methods for part in parts if part.gesture_methods is not None)
    hits = union((part.hits for part in parts), first.probes)
    return _saved(replace(parts[0], hits=hits, gesture_methods=next(known, None)), Path(out))


def report_coverage(
    folder: str | Path,
    out: str | Path | None = None,
    *,
    format: Literal["jacoco", "acvtool", "html"] = "jacoco",
    libraries: bool = False,
    own: Sequence[str] = (),
    library: Sequence[str] = (),
    app: str | Path | None = None,
) -> dict[str, Any]:
    """Returns the totals of a coverage folder or run folder, and writes a report if given `out`.

    `out` is a file, or a folder for HTML. It has the app's own code, and with `libraries` all code.
    `own` and `library` are class patterns that correct which is which. `app`, the original, is
    analysed for its gesture-related methods.
    """
    if format != "html" and format not in _XML_WRITERS:
        raise InputError(f"'{format}' is not a report format; use jacoco, acvtool or html")
    coverage = _with_own_code(_load(Path(folder)), OwnCode(own, library))
    if app is not None:
        coverage = _with_gesture_methods(coverage, Path(app))
    if out is not None:
        with new_output(Path(out)) as draft:
            if format == "html":
                draft.mkdir()
                write_html(coverage, draft, libraries=libraries)
            else:
                packages = coverage.packages(libraries=libraries)
                draft.write_bytes(_XML_WRITERS[format](coverage.probe_map.package, packages))
    return coverage.summary()


@contextmanager
def _copied_from(serial: str, package: str, *, then_clear: bool = False) -> Iterator[Path]:
    # adbutils is slow to import, and local folders do not need it.
    from pinchpoint.devices.adb.packages import Package
    from pinchpoint.devices.adb.phone import open_phone
    from pinchpoint.devices.adb.probe_files import copy_probes

    async def copy() -> None:
        async with open_phone(serial) as phone:
            await copy_probes(Package(phone, package), Path(folder), then_clear=then_clear)

    with tempfile.TemporaryDirectory(prefix="pinchpoint-") as folder:
        run_async(copy)
        yield Path(folder)


def _load(folder: Path) -> Coverage:
    in_run = folder / "coverage"
    return load_coverage(in_run if is_coverage_folder(in_run) else folder)


def _saved(coverage: Coverage, out: Path) -> Coverage:
    with new_output(out) as draft:
        coverage.save(draft)
    return coverage


def _with_own_code(coverage: Coverage, patterns: OwnCode) -> Coverage:
    names = (each.name for each in coverage.probe_map.counted)
    return replace(coverage, own=patterns.corrected(coverage.own, names))


def _with_gesture_methods(coverage: Coverage, path: Path) -> Coverage:
    # The analysis is slow to import, and few reports need it.
    from pinchpoint.analysis import gesture_methods

    app = open_app(path)
    if app.sha256 != coverage.probe_map.apk_hash:
        raise InputError(f"{path} is not the app that was instrumented; give the original")
    return replace(coverage, gesture_methods=gesture_methods(app))

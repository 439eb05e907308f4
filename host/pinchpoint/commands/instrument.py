"""The `instrument` command as a function."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pinchpoint.apk import libraries_of, open_app
from pinchpoint.coverage.map_libraries import add_libraries
from pinchpoint.coverage.new_output import new_output, refuse_existing
from pinchpoint.coverage.probe_map import read_probe_map
from pinchpoint.coverage.signing import Key, generated_key
from pinchpoint.coverage.weaving import ProbeChoice, Woven, weave
from pinchpoint.errors import InputError

log = logging.getLogger(__name__)

_MAX_LISTED = 20


def instrument(
    app: str | Path,
    out: str | Path,
    *,
    granularity: Literal["instruction", "method"] = "instruction",
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    hooks: bool = False,
    key: Key | None = None,
    mapping: str | Path | None = None,
) -> Woven:
    """Writes a signed copy of an app that records its coverage, and the probe map to read it with.

    One APK goes to the file `out`, with a `.probemap` file beside it. A split set goes into the
    folder `out`. `include` and `exclude` are class patterns. Without `key`, a generated one signs.
    `mapping` is R8's, and tells exactly which code is the libraries'.
    Raises `InputError` if an input cannot be used or an output exists.
    """
    if granularity not in ("instruction", "method"):
        raise InputError(f"'{granularity}' is not a granularity; use instruction or method")
    probes = ProbeChoice(granularity == "instruction", tuple(include), tuple(exclude))
    opened, out = open_app(Path(app)), Path(out)
    libraries = libraries_of(opened, mapping)

    def weave_into(folder: Path) -> tuple[tuple[Path, ...], Path]:
        folder.mkdir()
        woven = weave(opened, folder, probes=probes, hooks=hooks, key=key or generated_key())
        assert woven.probe_map is not None
        _review(woven.probe_map)
        add_libraries(woven.probe_map, libraries)
        return woven.apks, woven.probe_map

    if len(opened.apks) > 1:
        if out.suffix == ".apk":
            raise InputError(f"{app} has splits, which need a folder; give --out without .apk")
        with new_output(out) as draft:
            apks, probe_map = weave_into(draft)
        return Woven(tuple(out / apk.name for apk in apks), out / probe_map.name)

    if out.suffix != ".apk":
        raise InputError(f"{out} does not end in .apk, so Android would not install it; rename it")
    sidecar = out.with_suffix(".probemap")
    refuse_existing(sidecar)
    with new_output(out) as draft:
        (apk,), probe_map = weave_into(draft.with_name("woven"))
        apk.rename(draft)
        probe_map.rename(sidecar)
    return Woven((out,), sidecar)


def _review(map_file: Path) -> None:
    probe_map = read_probe_map(map_file)
    unwoven = list(probe_map.unwoven())
    for method, reason in unwoven[:_MAX_LISTED]:
        log.warning("%s has no probes: %s", method, reason)
    if len(unwoven) > _MAX_LISTED:
        log.warning("%d more methods have no probes; reports list them", len(unwoven) - _MAX_LISTED)
    if not probe_map.counted:
        raise InputError("no class would get probes; correct --include or --exclude")
    methods = sum(len(each.methods) for each in probe_map.counted)
    log.info("Wove %s probes into %s methods", f"{probe_map.probes:,}", f"{methods:,}")

"""An app's code as the desktop runs it, which is made while the device boots."""

from dataclasses import dataclass
from pathlib import Path

from pinchpoint.apk import App
from pinchpoint.coverage.weaving import Woven, translate_with_probes, weave_cached
from pinchpoint.toolchain.weaver import translate


@dataclass(frozen=True)
class DesktopCode:
    classes: Path
    woven: Woven


def desktop_code(app: App, *, probes: bool, hooks: bool) -> DesktopCode:
    """From the cache, if it is there."""
    if probes and not hooks:
        classes, probe_map = translate_with_probes(app)
        return DesktopCode(classes, Woven((), probe_map))
    woven = weave_cached(app, probes=probes, hooks=hooks)
    return DesktopCode(translate(woven.apks), woven)

"""Where in the app a run starts, and the gesture map that it goes by."""

from pathlib import Path

from msgspec.structs import replace

from pinchpoint.analysis import GestureMap, Rules
from pinchpoint.analysis.stored import stored_analysis
from pinchpoint.apk import App
from pinchpoint.config import Config
from pinchpoint.errors import InputError


def start_activity(app: App, wanted: str | None) -> str:
    """A name may be given in full, from the package on (`.Main`), or by its last parts."""
    if wanted is None:
        if app.launcher is None:
            remedy = "name one with --activity" if app.activities else "give an app with a screen"
            raise InputError(f"{app.path} has no launcher activity; {remedy}")
        return app.launcher
    name = wanted.rpartition("/")[2]
    known = {*app.activities, app.launcher or ""} - {""}
    if exact := known & {name, app.package + name}:
        return min(exact)
    matches = sorted(each for each in known if each.endswith(f".{name.lstrip('.')}"))
    if len(matches) > 1:
        raise InputError(f"{wanted} could be {' or '.join(matches)}; give the full name")
    if not matches:
        example = f", such as {min(known)}" if known else ""
        raise InputError(f"{app.package} has no activity {wanted}; name one that it has{example}")
    return matches[0]


def gesture_map_for(app: App, config: Config) -> GestureMap:
    if config.gesture_map is None:
        return stored_analysis(app, Rules(config.rules), config.overrides)
    loaded = GestureMap.load(Path(config.gesture_map))
    if loaded.package != app.package:
        raise InputError(
            f"{config.gesture_map} is for {loaded.package}, not {app.package}; give this app's map"
        )
    return replace(loaded, overrides=loaded.overrides + config.overrides)

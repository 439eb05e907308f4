"""The gesture map that a run goes by."""

from pathlib import Path

from msgspec.structs import replace

from pinchpoint.analysis import GestureMap, Rules
from pinchpoint.analysis.stored import stored_analysis
from pinchpoint.apk import App, libraries_of
from pinchpoint.apk.program import Reader
from pinchpoint.config import Config
from pinchpoint.errors import InputError


def gesture_map_for(app: App, config: Config, read: Reader) -> GestureMap:
    if config.gesture_map is None:
        return stored_analysis(app, Rules(config.rules), config.overrides, read, config.mapping)
    loaded = GestureMap.load(Path(config.gesture_map))
    if loaded.package != app.package:
        raise InputError(
            f"{config.gesture_map} is for {loaded.package}, not {app.package}; give this app's map"
        )
    # The map may be of another build, in which R8 gave other names.
    libraries = libraries_of(app, config.mapping)
    return replace(loaded, overrides=loaded.overrides + config.overrides, libraries=libraries)

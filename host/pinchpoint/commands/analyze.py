"""The `analyze` command as a function."""

from pathlib import Path

from pinchpoint.analysis import GestureMap, Rules, analyze_app
from pinchpoint.apk import open_app
from pinchpoint.config import load_config


def analyze(
    app: str | Path,
    *,
    rules: Rules | str = Rules.REFINED,
    config: str | Path | None = None,
    mapping: str | Path | None = None,
) -> GestureMap:
    """Works out which gestures each component of an app handles, without running it.

    `app` is an APK, an app bundle, or a set of splits in a file or folder. `config` is a TOML file
    whose overrides add or remove gestures. `mapping` is R8's `mapping.txt`, which tells the app's
    own code exactly. Raises `InputError` if one of them cannot be used.
    """
    overrides = load_config(None if config is None else Path(config)).overrides
    return analyze_app(open_app(Path(app)), Rules(rules), overrides, mapping=mapping)

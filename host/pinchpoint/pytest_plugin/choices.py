"""What a test is to run on, from the flags, its markers and the ini file, in that order."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from pinchpoint.config import load_config
from pinchpoint.config.file import PATH_KEYS
from pinchpoint.errors import InputError
from pinchpoint.options.address import DeviceAddress

_OF_A_START = ("activity", "link", "extra")
_PATHS = ("app", "config", "out", *PATH_KEYS)


@dataclass(frozen=True)
class Choices:
    device: dict[str, Any]
    """For `open_device`. Tests that agree on these share a device."""
    start: dict[str, Any] | None
    """For `launch`. None if the test does that itself."""


def choices_for(item: pytest.Item) -> Choices:
    config, names = item.config, ("app", "device", "config")
    given = {name: _from_ini(config, name) for name in names}
    flags = {name: flag for name in names if (flag := _from_flag(config, name))}
    for marker in reversed(list(item.iter_markers("pinchpoint"))):
        if marker.args[1:]:
            raise InputError("the marker takes only the app by position; name the other options")
        marked = dict(zip(["app"], marker.args, strict=False)) | dict(marker.kwargs)
        given |= {k: _placed(k, v, item.path.parent) for k, v in marked.items() if k not in flags}
    given |= flags
    given = {key: value for key, value in given.items() if value is not None}
    if "app" not in given:
        raise InputError(
            "no app is named; give --pinchpoint-app, or pinchpoint_app in the ini file"
        )
    start = {key: given.pop(key) for key in _OF_A_START if key in given}
    launches = given.pop("launch", True)
    file = Path(given["config"]) if "config" in given else None
    given["device"] = _device_of_worker(given.get("device") or load_config(file).device, config)
    return Choices(given, start if launches else None)


def out_folder(config: pytest.Config) -> Path:
    given = _from_flag(config, "out") or _from_ini(config, "out")
    # Not the root folder: after `--pinchpoint-app FILE`, pytest may take that file's for it.
    return Path(given or config.invocation_params.dir / "pinchpoint-out")


def _from_flag(config: pytest.Config, name: str) -> Any:
    return _placed(name, config.getoption(f"pinchpoint_{name}"), config.invocation_params.dir)


def _from_ini(config: pytest.Config, name: str) -> Any:
    folder = config.inipath.parent if config.inipath else config.rootpath
    return _placed(name, config.getini(f"pinchpoint_{name}") or None, folder)


def _placed(key: str, value: Any, folder: Path) -> Any:
    if key not in _PATHS or value is None:
        return value
    value = value() if callable(value) else value
    path = folder / Path(value).expanduser()
    # On a phone, the app may be the name of a package.
    is_package = key == "app" and not path.exists() and path.suffix not in (".apk", ".aab")
    return str(value if is_package else path.resolve())


def _device_of_worker(listed: str, config: pytest.Config) -> str:
    devices = [each.strip() for each in listed.split(",")]
    worker = getattr(config, "workerinput", {"workerid": "gw0", "workercount": 1})
    count = worker["workercount"]
    if count > len(devices) and not all(DeviceAddress.parse(e).may_be_desktop for e in devices):
        raise InputError(f"{count} workers cannot share a phone; give each one, or lower -n")
    return devices[int(worker["workerid"].removeprefix("gw")) % len(devices)]

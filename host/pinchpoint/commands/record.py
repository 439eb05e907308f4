"""The `record` command as a function."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.gestures.getevent import gestures_in
from pinchpoint.gestures.recordings import Recording
from pinchpoint.options import DeviceAddress, Options, seconds_in
from pinchpoint.provisioning import open_target, provider_for
from pinchpoint.provisioning.interrupts import blocking, run_async

logger = logging.getLogger(__name__)

MAX_LOG_BYTES = 64 << 20


def record(
    app: str | Path | None,
    out: str | Path,
    *,
    log: str | Path | None = None,
    device: str | None = None,
    time: str | float | None = None,
) -> dict[str, Any]:
    """Writes the gestures in a `getevent -lt` log, or those made on a phone, to a new file.

    On a phone, `app` is opened first if it is given, and recording lasts for `time` or until
    Ctrl-C. Returns what was written.
    """
    target = Path(out)
    if (log is None) == (device is None):
        raise InputError("give either --log with a getevent log, or --device with a phone's serial")
    if device is not None and not DeviceAddress.parse(device).is_local_phone:
        raise InputError(f"{device} has no touchscreen to record; give --device a phone's serial")
    if target.exists():
        raise InputError(f"{target} exists; give --out a new file")
    try:
        # Before anyone performs gestures that could then not be kept.
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot create {target}: {error.strerror}; give another --out") from error
    options = Options(hooks="off").overridden({"probes": False, "device": device, "time": time})
    if log is not None:
        package = None if app is None else open_target(app, options).package
        recording = _recording(_lines_of(Path(log)), str(log), target, package)
    else:
        package, text = _watch_person(app, options)
        recording = _recording(text.splitlines(), f"the record from {device}", target, package)
    try:
        target.write_bytes(msgspec.json.encode(recording) + b"\n")
    except OSError as error:
        raise PinchpointError(f"cannot write {target}: {error.strerror}; try another") from error
    written: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(recording))
    return written


def _lines_of(log: Path) -> list[str]:
    try:
        if log.stat().st_size > MAX_LOG_BYTES:
            raise InputError(f"{log} is over {MAX_LOG_BYTES >> 20} MiB; give a shorter log")
        return log.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise InputError(f"cannot read {log}: {error.strerror}; check --log") from error
    except UnicodeError as error:
        raise InputError(f"{log} is not UTF-8 text; save it as UTF-8") from error


def _recording(lines: Iterable[str], source: str, target: Path, package: str | None) -> Recording:
    try:
        return Recording(package=package, gestures=tuple(gestures_in(lines, target.stem)))
    except ValueError as error:
        remedy = "record a few gestures with: adb shell getevent -lt"
        raise InputError(f"{source} cannot be used, as {error}; {remedy}") from error


def _watch_person(app: str | Path | None, options: Options) -> tuple[str | None, str]:
    from pinchpoint.devices.adb import record_touches

    def listen() -> str:
        logger.info("Recording. Hold the phone upright, and press Ctrl-C when you are done")
        seconds = None if options.budget.time is None else seconds_in(options.budget.time)
        return blocking(lambda: record_touches(options.device, seconds))

    if app is None:
        return None, listen()
    opened = open_target(app, options)
    devices = provider_for(opened, options, (), sends_input=False)
    blocking(devices.prepare)

    async def listen_in_app() -> str:
        async with devices.without_hooks() as phone:
            if opened.launcher is not None:
                await phone.launch(opened.launcher)
            return listen()

    return opened.package, run_async(listen_in_app)

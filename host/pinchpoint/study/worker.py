"""What a worker does for one run.

The run gets a process of its own, so a crash, a leak or a hang costs one row, and signals reach it
on a main thread. That process ends when its standard input closes, and so never outlives us.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pinchpoint.config import Config
from pinchpoint.errors import PinchpointError
from pinchpoint.options import seconds_in
from pinchpoint.study.parcels import pack, unpack
from pinchpoint.study.plan import SENT_FILES, PlannedRun
from pinchpoint.study.records import RECORD_FILE, Record

ANY_PHONE = "phone"
"""As a plan's device: whichever phone the worker's ANDROID_SERIAL names."""

_CHILD = [sys.executable, "-P", "-m", "pinchpoint.commands.study_run"]
_OVERHEAD_S = 30 * 60
_WITHOUT_TIME_S = 24 * 3600
_GRACE_S = 20
_POLL_S = 0.25


class Abandoned(Exception):
    """The worker is closing, so another must do this run."""


@dataclass(frozen=True, repr=False)
class Job:
    config: bytes
    parcels: dict[str, bytes]
    """The app, under `app`, and the files that options name."""
    origins: dict[str, str]
    """Where the client keeps each of them."""
    deadline_s: float
    validates: bool = False


def job_for(run: PlannedRun) -> Job:
    config = run.config
    flat = config.to_flat()
    named = {key: flat[key] for key in SENT_FILES if flat[key] is not None}
    origins = {"app": str(run.path), **named}
    exploring_s = _WITHOUT_TIME_S if config.budget.time is None else seconds_in(config.budget.time)
    try:
        parcels = {key: pack(Path(path)) for key, path in origins.items()}
    except OSError as error:
        cause = f"cannot read {error.filename}: {error.strerror}"
        raise PinchpointError(f"{cause}; put it back and run the same command again") from error
    return Job(
        msgspec.json.encode(flat),
        parcels,
        origins,
        exploring_s + seconds_in(config.budget.triage_time) + _OVERHEAD_S,
        run.validates,
    )


def device_here(config: Config) -> str:
    is_any = config.device == ANY_PHONE
    return os.environ.get("ANDROID_SERIAL", ANY_PHONE) if is_any else config.device


def do_job(job: Job, scratch: Path, is_closing: Callable[[], bool]) -> tuple[Record, bytes]:
    """Returns the run's record and its folder."""
    started = time.monotonic()
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        local = {key: str(unpack(parcel, folder / key)) for key, parcel in job.parcels.items()}
        files = {key: path for key, path in local.items() if key != "app"}
        config = Config.from_flat(msgspec.json.decode(job.config) | files)
        config = replace(config, device=device_here(config))
        (folder / "config.json").write_bytes(msgspec.json.encode(config.to_flat()))
        out = folder / "run"
        arguments = [local["app"], name, "validate" if job.validates else "explore"]
        in_time = _supervise(arguments, folder / "log.txt", job.deadline_s, is_closing)
        out.mkdir(exist_ok=True)
        log = (folder / "log.txt").rename(out / "log.txt")
        _point_home(out, {local[key]: origin for key, origin in job.origins.items()})
        record = _record(out / RECORD_FILE, log)
        if not in_time:
            reason = f"it had not ended after {job.deadline_s:.0f} s"
            record = replace(record, status="timeout", reason=reason)
        seconds = round(time.monotonic() - started, 2)
        return replace(record, seconds=seconds, worker=socket.gethostname()), pack(
            out, compress=True
        )


def _supervise(
    arguments: list[str], log: Path, deadline_s: float, is_closing: Callable[[], bool]
) -> bool:
    """Returns whether the process ended in time."""
    end = time.monotonic() + deadline_s
    with log.open("wb") as output:
        # In a session of its own, Ctrl-C cannot cut it short and pass for a result.
        child = subprocess.Popen(
            [*_CHILD, *arguments],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        while child.poll() is None and time.monotonic() < end:
            if is_closing():
                raise Abandoned
            time.sleep(_POLL_S)
        return child.poll() is not None
    finally:
        with suppress(subprocess.TimeoutExpired):
            child.communicate(timeout=_GRACE_S)
        child.kill()
        child.wait()


def _record(file: Path, log: Path) -> Record:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Record)
    except (OSError, msgspec.DecodeError):
        last = "".join(log.read_text(encoding="utf-8", errors="replace").splitlines()[-1:])
        return Record(status="error", reason=f"its process died; its last words: {last[:300]}")


def _point_home(out: Path, origins: dict[str, str]) -> None:
    """Replays and summaries must name the client's files, not the copies that are about to go."""
    for file in out.glob("**/*.json"):
        text = file.read_text(encoding="utf-8")
        for copy, origin in origins.items():
            for escaped in (True, False):
                old = json.dumps(copy, ensure_ascii=escaped)[1:-1]
                text = text.replace(old, json.dumps(origin)[1:-1])
        file.write_text(text, encoding="utf-8")

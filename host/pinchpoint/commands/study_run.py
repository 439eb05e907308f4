"""One run of a study, as the process that a worker starts: `python -m … APP FOLDER COMMAND`."""

import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from pinchpoint.apk import open_app
from pinchpoint.commands.validate import execute_validation
from pinchpoint.config import Config
from pinchpoint.engine.strategies import execute_strategy
from pinchpoint.errors import DeviceError, PinchpointError
from pinchpoint.provisioning import provider_for
from pinchpoint.runs import Summary
from pinchpoint.scripting.plugins import load_plugin
from pinchpoint.study.records import RECORD_FILE, Gain, Record, Status

_KEPT = ("package", "strategy", "hooks", "stop_reason", "steps", "states", "restarts", "seconds")


def _run(path: Path, out: Path, config: Config, command: str) -> Record:
    if_it_fails: Status = "unreadable"
    try:
        app = open_app(path)
        if_it_fails = "error"
        additions = load_plugin(config.plugin)
        devices = provider_for(app, config, config.directions.secrets())
        if_it_fails = "not_woven"
        devices.prepare()
        if_it_fails = "not_launched"
        scores = {}
        if command == "validate":
            report, summary = execute_validation(app, out, config)
            scores = report["scores"]
        else:
            summary = execute_strategy(app, out, config, additions)
    except PinchpointError as error:
        status = "error" if isinstance(error, DeviceError) else if_it_fails
        return Record(status=status, reason=str(error))
    status, reason = _status(summary)
    document = summary.to_json()
    return Record(
        status=status,
        reason=reason,
        summary=_essentials(document),
        scores=scores,
        gains=tuple(_gains(out / "steps.jsonl", document)),
    )


def _status(summary: Summary) -> tuple[Status, str]:
    if summary.stop_reason == "interrupted":
        return "error", "it was interrupted"
    if not summary.states:
        thrown = ", ".join(each.exception for each in summary.findings)
        status: Status = "not_launched" if summary.seconds["boot"] else "error"
        return status, summary.error or f"the app fails as it starts: {thrown}"
    return ("error", summary.error) if summary.error else ("ok", "")


def _essentials(summary: dict[str, Any]) -> dict[str, Any]:
    return {key: summary[key] for key in _KEPT} | {
        "activities": len(summary["activities"]["visited"]),
        "coverage": {key: value for key, value in summary["coverage"].items() if key != "unwoven"},
        "findings": [
            {key: each[key] for key in ("id", "kind", "exception", "frames", "status", "replay")}
            for each in summary["findings"]
        ],
    }


def _gains(steps: Path, summary: dict[str, Any]) -> Iterator[Gain]:
    covered = None
    with steps.open(encoding="utf-8") as lines:
        for step in map(json.loads, lines):
            if step["coverage"] not in (None, covered):
                covered = step["coverage"]
                yield Gain(step["step"], step["seconds"], covered)
    if summary["coverage"]["source"] == "probes":
        counters = summary["coverage"].items()
        final = {key: c["covered"] for key, c in counters if isinstance(c, dict) and "covered" in c}
        yield Gain(summary["steps"], summary["seconds"]["explore"], final)


def _end_with_the_worker() -> None:
    lifeline = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def watch() -> None:
        os.read(lifeline, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    # Raised as an exception, it lets whatever was started be ended.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=watch, daemon=True).start()


def main(app: str, folder: str, command: str) -> None:
    _end_with_the_worker()
    logger = logging.getLogger("pinchpoint")
    logger.setLevel(logging.INFO)
    logger.addHandler(logging.StreamHandler())
    config = Config.from_flat(json.loads(Path(folder, "config.json").read_bytes()))
    out = Path(folder, "run")
    record = _run(Path(app), out, config, command)
    out.mkdir(exist_ok=True)
    (out / RECORD_FILE).write_bytes(msgspec.json.encode(record))


if __name__ == "__main__":
    main(*sys.argv[1:])

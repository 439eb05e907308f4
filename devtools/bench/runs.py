"""Runs `pinchpoint explore` as a process of its own, and reads what it measured."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_DEADLINE_S = 3 * 3600
_PAGE_BYTES = 4096


@dataclass(frozen=True)
class Measured:
    summary: dict[str, Any]
    steps: list[dict[str, Any]]
    first_step_s: float
    """From the start of the process."""
    peak_bytes: int
    """Resident memory of the host and the JVM together."""
    error: str

    @property
    def rate(self) -> float:
        """From the first step on, since a launch may count as exploring or as the boot."""
        if len(self.steps) < 2:
            return 0
        seconds = self.summary["seconds"]["explore"] - self.steps[0]["seconds"]
        return float((len(self.steps) - 1) / seconds)

    @property
    def whole_apk(self) -> int:
        """The instructions covered, those of libraries too."""
        return int(self.summary["coverage"]["apk"]["instruction"]["covered"])


def measure(
    apk: Path,
    *flags: object,
    keep: Path | None = None,
    python: Path = Path(sys.executable),
    cache: Path | None = None,
) -> Measured:
    """The run folder is thrown away, unless `keep` names it."""
    env = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
    env.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as log:
        out = keep or Path(scratch)
        steps_file = out / "steps.jsonl"
        command = [python, "-m", "pinchpoint", "explore", apk, "--out", out, *flags]
        started, first_step_s, peak = time.monotonic(), 0.0, 0
        with subprocess.Popen(
            [*map(str, command)], stdout=subprocess.DEVNULL, stderr=log, env=env
        ) as run:
            while run.poll() is None:
                elapsed = time.monotonic() - started
                if not first_step_s and steps_file.exists() and steps_file.stat().st_size:
                    first_step_s = elapsed
                if elapsed > _DEADLINE_S:
                    run.terminate()
                with suppress(OSError):  # A process ended while it was being read.
                    peak = max(peak, _resident_bytes(run.pid))
                time.sleep(1 if first_step_s else 0.1)
        log.seek(0)
        error = "".join(line for line in log if line.startswith("error: ")).strip()
        if not steps_file.exists():
            sys.exit(error)
        steps = [json.loads(line) for line in steps_file.read_text("utf-8").splitlines()]
        summary = json.loads((out / "summary.json").read_text("utf-8"))
        return Measured(summary, steps, first_step_s, peak, error)


def _resident_bytes(pid: int) -> int:
    own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * _PAGE_BYTES
    lists = (task.read_text() for task in Path(f"/proc/{pid}/task").glob("*/children"))
    return own + sum(_resident_bytes(int(child)) for each in lists for child in each.split())

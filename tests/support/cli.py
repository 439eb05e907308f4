"""Runs the command line as a user would."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

COMMAND = [sys.executable, "-m", "pinchpoint"]


@dataclass
class Result:
    code: int
    stdout: str
    stderr: str
    out: Path | None

    @property
    def summary(self):
        return json.loads((self.out / "summary.json").read_text())

    @property
    def steps(self):
        return [json.loads(line) for line in (self.out / "steps.jsonl").read_text().splitlines()]


def pinchpoint(*arguments, out=None, env=None):
    folder = ["--out", out] if out else []
    command = [*COMMAND, *map(str, [*arguments, *folder])]
    done = subprocess.run(command, capture_output=True, text=True, timeout=500, env=env)
    assert "Traceback" not in done.stderr, done.stderr
    return Result(done.returncode, done.stdout, done.stderr, out)

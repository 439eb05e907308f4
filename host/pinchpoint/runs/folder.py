"""Writes a run folder. Files are replaced whole or appended to, so a killed run stays readable."""

import json
from pathlib import Path
from typing import Any

import msgspec

from pinchpoint.analysis import GestureMap
from pinchpoint.coverage import Meter
from pinchpoint.documents import read_document
from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.explore import Step
from pinchpoint.findings import Finding, Replay, stack_text, steps_in_words


def replay_path(finding: Finding) -> str:
    return f"findings/{finding.id}/replay.json"


def read_replay(path: Path) -> Replay:
    """Takes the file, or the finding's folder."""
    file = path / "replay.json" if path.is_dir() else path
    remedy = "give the replay.json in a finding's folder"
    replay = read_document(file, Replay, "a sound replay", remedy)
    try:
        replay.check()
    except ValueError as error:
        raise InputError(f"{file} is damaged: {error}; {remedy}") from error
    return replay


def read_known(folder: Path) -> set[str]:
    """The ids of the signatures in every replay below the folder."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give --known a run or its findings folder")
    replays = [read_replay(file) for file in sorted(folder.rglob("replay.json"))]
    return {name.id for each in replays for name in (each.signature, each.retraced) if name}


class RunFolder:
    def __init__(self, path: Path) -> None:
        """Takes a new or empty folder."""
        self.check_unused(path)
        try:
            path.mkdir(parents=True, exist_ok=True)
            # Made exclusively, so that of two runs given one folder, only one goes on.
            (path / "steps.jsonl").touch(exist_ok=False)
        except OSError as error:
            raise InputError(
                f"cannot write to {path}: {error.strerror}; give another folder to --out"
            ) from error
        self.path = path

    @staticmethod
    def check_unused(path: Path) -> None:
        try:
            in_use = any(path.iterdir())
        except FileNotFoundError:
            in_use = False
        except OSError as error:
            raise InputError(
                f"cannot use {path}: {error.strerror}; give a new or empty folder to --out"
            ) from error
        if in_use:
            raise InputError(f"{path} is not empty; give a new or empty folder to --out")

    def append_step(
        self, number: int, seconds: float, step: Step, coverage: dict[str, int] | None
    ) -> None:
        line = {
            "format": 1,
            "step": number,
            "seconds": round(seconds, 3),
            "purpose": step.purpose,
            "action": step.performed.action,
            "activity": step.performed.activity,
            "state": step.before.key,
            "next_activity": step.after.screen.activity if step.after else None,
            "next_state": step.after.key if step.after else None,
            "hits": step.outcome.hits,
            "failure": step.outcome.failure.kind if step.outcome.failure else None,
            "coverage": coverage,
        }
        try:
            with (self.path / "steps.jsonl").open("ab") as steps:
                steps.write(msgspec.json.encode(line) + b"\n")
        except OSError as error:
            raise self._unwritable(error) from error

    def write_finding(self, finding: Finding) -> None:
        folder = Path(replay_path(finding)).parent
        self._write(folder / "stack.txt", stack_text(finding.retraced or finding.failure).encode())
        self._write(folder / "steps.txt", _steps_text(finding.replay).encode())
        self._write(Path(replay_path(finding)), msgspec.json.encode(finding.replay) + b"\n")
        for number, png in finding.pictures.items():
            self._write(folder / f"step-{number:03}.png", png)
        if finding.last_picture:
            self._write(folder / "screenshot.png", finding.last_picture)

    def write_coverage(self, meter: Meter) -> None:
        self._write(Path("coverage.xml"), meter.xml())
        meter.save(self.path / "coverage")

    def write_summary(self, summary: dict[str, Any]) -> None:
        self._write_json("summary.json", summary)

    def write_validation(self, report: dict[str, Any], corrected: GestureMap) -> None:
        self._write_json("validation.json", report)
        self._write_json("gesture-map.json", corrected.to_json())

    def _write_json(self, name: str, document: dict[str, Any]) -> None:
        self._write(Path(name), json.dumps(document, indent=2).encode() + b"\n")

    def _write(self, relative: Path, content: bytes) -> None:
        target = self.path / relative
        draft = target.with_name(f".{target.name}.partial")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            draft.replace(target)
        except OSError as error:
            raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> PinchpointError:
        return PinchpointError(f"cannot write to {self.path}: {error.strerror}; free some space")


def _steps_text(replay: Replay) -> str:
    steps = (f"{number}. {words}" for number, words in enumerate(steps_in_words(replay), 1))
    return "\n".join([f"Start {replay.activity}", *steps]) + "\n"

"""Writes a run folder. Files are replaced whole or appended to, so a killed run stays readable."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from pinchpoint.analysis import GestureMap
from pinchpoint.apk import Libraries
from pinchpoint.coverage import Meter
from pinchpoint.devices import LogEntry
from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.explore import Performed, Start, Step
from pinchpoint.explore.intent_words import intent_in_words
from pinchpoint.findings import Ending, Finding, Limitation, Replay, steps_in_words
from pinchpoint.findings.words import start_in_words
from pinchpoint.formats.documents import read_document
from pinchpoint.oracles import Signature, is_glitch, stack_text
from pinchpoint.runs.logcat import LOGCAT, log_text
from pinchpoint.runs.ownership import OWNERSHIP, ownership_json
from pinchpoint.runs.records import ScreenRecord, Summary

STEPS = "steps.jsonl"
SCREENS = "screens.jsonl"
START = "start.json"
SUMMARY = "summary.json"
VALIDATION = "validation.json"
COVERAGE = "coverage.xml"
REPORT = "report.html"
JUNIT = "junit.xml"
BEFORE_AND_AFTER = ("before.png", "after.png")

# Space that is set aside, so that a run that fills the disk can still say what it found.
_RESERVE = ".reserve"
_RESERVE_BYTES = 256 << 10
_LAST_LINES = 100


def picture_path(state: str) -> str:
    return f"screens/{state}.webp"


def replace_file(folder: Path, relative: str | Path, content: bytes) -> None:
    target = folder / relative
    draft = target.with_name(f".{target.name}.partial")
    with _writing(folder):
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "make it writable" if isinstance(error, PermissionError) else "free some space"
        raise PinchpointError(f"cannot write to {folder}: {error.strerror}; {remedy}") from error


def replay_path(finding: Finding) -> str:
    folder = "glitches" if is_glitch(finding.replay.signature) else "findings"
    return f"{folder}/{finding.id}/replay.json"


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


def read_known(folder: Path) -> set[Signature]:
    """The signatures in every replay below the folder."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give --known a run or its findings folder")
    replays = [read_replay(file) for file in sorted(folder.rglob("replay.json"))]
    return {name for each in replays for name in (each.signature, each.retraced) if name}


class RunFolder:
    def __init__(self, path: Path, on_result: Callable[[], None] = lambda: None) -> None:
        """Takes a new or empty folder. `on_result` follows each summary or validation written."""
        self.check_unused(path)
        try:
            path.mkdir(parents=True, exist_ok=True)
            # Made exclusively, so that of two runs given one folder, only one goes on.
            (path / STEPS).touch(exist_ok=False)
        except OSError as error:
            raise InputError(
                f"cannot write to {path}: {error.strerror}; give another folder to --out"
            ) from error
        self.path = path
        self._on_result = on_result
        with suppress(PinchpointError):  # The first step will say that the disk is full.
            replace_file(path, _RESERVE, os.urandom(_RESERVE_BYTES))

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
        self,
        number: int,
        seconds: float,
        step: Step,
        coverage: dict[str, int] | None,
        finding: str | None,
        job: int,
        start: Start | None = None,
    ) -> None:
        """`start` is given for the first step of a process."""
        failure = step.outcome.failure
        line = {
            "format": 1,
            "step": number,
            "job": job + 1,
            "seconds": round(seconds, 3),
            "purpose": step.purpose,
            "action": step.performed.action,
            "activity": step.performed.activity,
            "state": step.before.key,
            "next_activity": step.after.screen.activity if step.after else None,
            "next_state": step.after.key if step.after else None,
            "hits": step.outcome.hits,
            "failure": failure.kind if failure else None,
            "finding": finding,
            "coverage": coverage,
        }
        if start and start.intent:
            line["started_by"] = intent_in_words(start.activity, start.intent)
        self._append(STEPS, line)

    def append_screen(self, screen: ScreenRecord) -> None:
        """A later line for the same state replaces the earlier."""
        self._append(SCREENS, screen)

    def append_log(self, text: str) -> None:
        self._append_whole(LOGCAT, text.encode())

    def write_picture(self, state: str, webp: bytes) -> None:
        self._write(picture_path(state), webp)

    def write_finding(self, finding: Finding) -> None:
        folder = Path(replay_path(finding)).parent
        if failure := finding.retraced or finding.fault.failure:
            self._write(folder / "stack.txt", stack_text(failure).encode())
        self._write_replay(folder, finding.replay, finding.fault.taken)
        self._write_log(folder, finding.log)
        for number, png in finding.pictures.items():
            self._write(folder / f"step-{number:03}.png", png)
        if finding.last_picture:
            self._write(folder / "screenshot.png", finding.last_picture)
        for name, png in zip(BEFORE_AND_AFTER, finding.before_and_after, strict=False):
            if png:
                self._write(folder / name, png)

    def write_limitation(self, limitation: Limitation) -> None:
        folder = Path("limitations", limitation.replay.signature.id)
        if limitation.failure is not None:
            stack = stack_text(limitation.failure, keep_ours=True)
            self._write(folder / "stack.txt", stack.encode())
        self._write_replay(folder, limitation.replay)
        self._write_log(folder, limitation.log)

    def write_ending(self, ending: Ending) -> None:
        self._write_replay(Path("exits", ending.replay.signature.id), ending.replay)

    def write_coverage(self, meter: Meter) -> None:
        self._write(COVERAGE, meter.xml())
        with _writing(self.path):
            meter.save(self.path / "coverage")

    def write_ownership(self, libraries: Libraries) -> None:
        if libraries != Libraries():
            self._write(OWNERSHIP, ownership_json(libraries))

    def write_start(self, summary: Summary, known: set[Signature]) -> None:
        """The summary before any step. It stands in for the last one if the run is killed."""
        ordered = sorted(known, key=lambda each: each.id)
        accepted = {"known": [each.id for each in ordered], "faults": msgspec.to_builtins(ordered)}
        self._write_json(START, {"format": 1, "summary": summary.to_json()} | accepted)

    def write_summary(self, summary: Summary) -> None:
        (self.path / _RESERVE).unlink(missing_ok=True)
        self._write_json(SUMMARY, summary.to_json())
        (self.path / START).unlink(missing_ok=True)
        self._on_result()

    def write_validation(self, report: dict[str, Any], corrected: GestureMap) -> None:
        self._write_json(VALIDATION, report)
        self._write_json("gesture-map.json", corrected.to_json())
        self._on_result()

    def _write_replay(self, folder: Path, replay: Replay, taken: Sequence[Performed] = ()) -> None:
        self._write(folder / "steps.txt", _steps_text(replay, taken).encode())
        self._write(folder / "replay.json", msgspec.json.encode(replay) + b"\n")

    def _write_log(self, folder: Path, entries: tuple[LogEntry, ...]) -> None:
        if lines := log_text(entries).splitlines(keepends=True):
            self._write(folder / LOGCAT, "".join(lines[-_LAST_LINES:]).encode())

    def _write_json(self, name: str, document: dict[str, Any]) -> None:
        self._write(name, json.dumps(document, indent=2).encode() + b"\n")

    def _write(self, relative: str | Path, content: bytes) -> None:
        replace_file(self.path, relative, content)

    def _append(self, name: str, record: object) -> None:
        self._append_whole(name, msgspec.json.encode(record) + b"\n")

    def _append_whole(self, name: str, lines: bytes) -> None:
        with _writing(self.path), (self.path / name).open("ab", buffering=0) as file:
            whole_lines = file.tell()
            try:
                while lines:
                    lines = lines[file.write(lines) :]
            except OSError:
                file.truncate(whole_lines)
                raise


def _steps_text(replay: Replay, taken: Sequence[Performed]) -> str:
    steps = (f"{number}. {words}" for number, words in enumerate(steps_in_words(replay, taken), 1))
    return "\n".join([start_in_words(replay), *steps]) + "\n"

"""Reads a run folder, whether the run ended in order or was killed."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from lxml import etree
from msgspec import Struct
from msgspec.structs import replace

from pinchpoint.errors import InputError
from pinchpoint.explore import BlindTouch, Touch
from pinchpoint.findings import Replay
from pinchpoint.formats.documents import read_document
from pinchpoint.oracles import Signature
from pinchpoint.runs import folder as files
from pinchpoint.runs.logcat import LOGCAT
from pinchpoint.runs.ownership import Owners
from pinchpoint.runs.records import (
    Activities,
    Count,
    CoverageRecord,
    FindingRecord,
    ScreenRecord,
    StepRecord,
    Summary,
    Validation,
    VerdictRecord,
)
from pinchpoint.runs.verdict import judged

T = TypeVar("T")

_REMEDY = "restore it, or delete it to report on the other files"


class _Start(Struct):
    summary: Summary
    known: set[str] = set()
    faults: list[Signature] = []


class FindingFiles(NamedTuple):
    replay: str
    """Its path within the run folder."""
    test: str
    """The same, or empty if there is none."""
    stack: str
    log: str
    start: str
    steps: list[str]
    pictures: dict[int, bytes]
    last_picture: bytes
    before_and_after: list[bytes]


class StoredRun:
    def __init__(self, path: Path) -> None:
        if not (path / files.STEPS).is_file():
            raise InputError(
                f"{path} is not a run folder, as it has no {files.STEPS}; "
                "give the folder that --out named, or for a study one of its runs"
            )
        self.path = path
        self.unreadable_lines = 0
        self.steps = self._lines(files.STEPS, StepRecord)
        self.screens = {each.state: each for each in self._lines(files.SCREENS, ScreenRecord)}
        stored = self._document(files.SUMMARY, Summary, "a summary")
        self.summary = stored if stored and stored.verdict else judged(stored or self._recounted())
        self.owners = Owners(path, self.summary)
        validation = self._document(files.VALIDATION, Validation, "a validation")
        self.verdicts: list[VerdictRecord] = validation.results if validation else []

    def picture(self, state: str) -> bytes:
        return self._bytes(files.picture_path(state))

    def replay_in(self, folder: str) -> Replay | None:
        """None if it is missing or damaged."""
        with suppress(InputError):
            return files.read_replay(self.path / folder / "replay.json")
        return None

    def files_of(self, finding: FindingRecord) -> FindingFiles:
        folder = finding.folder
        start, *steps = self._text(f"{folder}/steps.txt").rstrip("\n").split("\n")
        names = (each.name for each in (self.path / folder).glob("step-*.png"))
        numbered = filter(None, (re.fullmatch(r"step-(\d+)\.png", name) for name in names))
        return FindingFiles(
            replay=f"{folder}/replay.json",
            test=finding.test if (self.path / finding.test).is_file() else "",
            stack=self._text(f"{folder}/stack.txt"),
            log=self._text(f"{folder}/{LOGCAT}"),
            start=start,
            steps=[re.sub(r"^\d+\. ", "", each) for each in steps],
            pictures={int(each[1]): self._bytes(f"{folder}/{each[0]}") for each in numbered},
            last_picture=self._bytes(f"{folder}/screenshot.png"),
            before_and_after=[self._bytes(f"{folder}/{each}") for each in files.BEFORE_AND_AFTER],
        )

    def class_coverage(self) -> dict[str, dict[str, Count]]:
        """By class, the counters of `coverage.xml` under their names in lower case."""
        if not (xml := self._bytes(files.COVERAGE)):
            return {}
        try:
            report = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
            return {
                each.get("name", "").replace("/", "."): dict(
                    map(_counter, each.iterfind("counter"))
                )
                for each in report.iter("class")
            }
        except (etree.XMLSyntaxError, ValueError) as error:
            raise InputError(f"{self.path / files.COVERAGE} is damaged; {_REMEDY}") from error

    def _recounted(self) -> Summary:
        """The summary of a killed run, from what it knew at the start and wrote as it went."""
        start = self._document(files.START, _Start, "a run's start") or _Start(Summary(package=""))
        before, steps = start.summary, self.steps
        seen = {state: each.activity for state, each in self.screens.items()}
        seen |= {each.state: each.activity for each in steps}
        seen |= {each.next_state: each.next_activity or "" for each in steps if each.next_state}
        visited, ran = set(seen.values()), {hit.method for each in steps for hit in each.hits}
        touches = (each.action for each in steps if isinstance(each.action, Touch | BlindTouch))
        findings, package = self._stored_findings(start)
        handlers = before.handlers_not_reached
        return replace(
            before,
            package=before.package or package or "Unknown app",
            stop_reason="killed",
            steps=len(steps),
            states=len(seen),
            seconds=before.seconds | {"explore": steps[-1].seconds if steps else 0},
            activities=Activities(
                visited=sorted(visited),
                not_reached=sorted(set(before.activities.not_reached) - visited),
                total=before.activities.total,
            ),
            gestures=Counter(each.gesture.kind.value for each in touches),
            handlers_not_reached=handlers and [each for each in handlers if each not in ran],
            coverage=_advanced(before.coverage, (steps[-1].coverage if steps else None) or {}),
            findings=findings,
        )

    def _stored_findings(self, start: _Start) -> tuple[list[FindingRecord], str]:
        """Also returns the package that they name."""
        findings, package = [], ""
        occurrences = Counter(each.finding for each in self.steps)
        for file in sorted(self.path.glob("findings/*/replay.json")):
            replay = files.read_replay(file)
            package, signature = replay.package, replay.signature
            stack = self._text(f"findings/{signature.id}/stack.txt")
            thrown = rf"^(?:Caused by: )?{re.escape(signature.exception)}: (.*)"
            findings.append(
                FindingRecord(
                    id=signature.id,
                    kind=signature.kind,
                    exception=signature.exception,
                    message="".join(re.findall(thrown, stack, re.MULTILINE)[-1:]),
                    frames=list(signature.frames),
                    known=signature.id in start.known
                    or any(map(signature.is_same_fault, start.faults)),
                    device=replay.device,
                    occurrences=occurrences[signature.id] or None,
                )
            )
        return findings, package

    def _lines(self, name: str, shape: type[T]) -> list[T]:
        decoder, records = msgspec.json.Decoder(shape), []
        for line in filter(
            bytes.strip, self._bytes(name).removeprefix(b"\xef\xbb\xbf").split(b"\n")
        ):
            try:
                records.append(decoder.decode(line))
            except (msgspec.DecodeError, UnicodeError, RecursionError):
                self.unreadable_lines += 1
        return records

    def _document(self, name: str, shape: type[T], what: str) -> T | None:
        file = self.path / name
        return read_document(file, shape, what, _REMEDY) if file.exists() else None

    def _text(self, relative: str) -> str:
        return self._bytes(relative).decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def _bytes(self, relative: str) -> bytes:
        try:
            with suppress(FileNotFoundError):
                return (self.path / relative).read_bytes()
        except OSError as error:
            cause = f"cannot read {self.path / relative}: {error.strerror}"
            raise InputError(f"{cause}; {_REMEDY}") from error
        return b""


def _counter(element: etree._Element) -> tuple[str, Count]:
    covered, missed = (int(element.get(name, "")) for name in ("covered", "missed"))
    return element.get("type", "").lower(), Count(covered, covered + missed)


def _advanced(at_start: CoverageRecord, covered: dict[str, int]) -> CoverageRecord:
    counters: dict[str, Any] = {
        unit: Count(covered[unit], counter.total)
        for unit, counter in msgspec.structs.asdict(at_start).items()
        if isinstance(counter, Count) and unit in covered
    }
    return CoverageRecord(at_start.source, **counters)

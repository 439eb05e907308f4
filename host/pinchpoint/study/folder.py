"""A study's folder. A run's folder appears in it whole or not at all, and that marks it done."""

import hashlib
import re
import shutil
import tempfile
import uuid
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.formats.documents import read_document
from pinchpoint.study.parcels import files_in, unpack
from pinchpoint.study.plan import DEFAULT_STRATEGY, SENT_FILES, PlannedRun
from pinchpoint.study.records import RECORD_FILE, Record
from pinchpoint.toolchain.cache import sha256_of

_MARK = "study.json"


class _Mark(Struct):
    id: str
    format: int = 1


class StudyFolder:
    def __init__(self, path: Path) -> None:
        """Takes a new or empty folder, or that of a study to resume."""
        self.path = path
        self._digest = cache(_digest)
        mark = path / _MARK
        try:
            path.mkdir(parents=True, exist_ok=True)
            if not any(path.iterdir()):
                mark.write_bytes(msgspec.json.encode(_Mark(uuid.uuid4().hex)) + b"\n")
        except OSError as error:
            raise InputError(
                f"cannot write to {path}: {error.strerror}; give another folder to --out"
            ) from error
        if not mark.exists():
            raise InputError(f"{path} holds files but no study; give a new folder to --out")
        self.id = read_document(mark, _Mark, "a study's mark", "give a new folder to --out").id

    @staticmethod
    def place_of(run: PlannedRun) -> str:
        return f"runs/{_slug(run.app)}/{_slug(run.configuration)}/seed-{run.config.seed}"

    def fingerprint(self, run: PlannedRun) -> str:
        """Defaults are left out, so that a later version with more options can still resume."""
        given = run.config.changed() | {"strategy": run.config.strategy}
        if given["strategy"] == DEFAULT_STRATEGY:
            del given["strategy"]
        given |= {"validate": True} if run.validates else {}
        files = {key: self._digest(Path(given[key])) for key in SENT_FILES if key in given}
        facts = msgspec.json.encode([self._digest(run.path), given | files], order="sorted")
        return hashlib.sha256(facts).hexdigest()

    def record_of(self, run: PlannedRun) -> Record | None:
        file = self.path / self.place_of(run) / RECORD_FILE
        if not file.parent.exists():
            return None
        return read_document(file, Record, "a run's record", "delete its folder to run it again")

    def forget(self, run: PlannedRun) -> None:
        with tempfile.TemporaryDirectory(dir=self.path, prefix=".partial-") as bin_:
            shutil.move(self.path / self.place_of(run), bin_)

    def save(self, run: PlannedRun, record: Record, parcel: bytes | None) -> Record:
        record = replace(record, fingerprint=self.fingerprint(run))
        target = self.path / self.place_of(run)
        try:
            with tempfile.TemporaryDirectory(dir=self.path, prefix=".partial-") as scratch:
                draft = unpack(parcel, Path(scratch)) if parcel else Path(scratch, "run")
                draft.mkdir(exist_ok=True)
                (draft / RECORD_FILE).write_bytes(msgspec.json.encode(record) + b"\n")
                target.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(target)
        except OSError as error:
            if not target.exists():  # Otherwise a second client of this study was quicker.
                raise self._unwritable(error) from error
        return record

    def write(self, relative: str, text: str) -> None:
        target = self.path / relative
        draft = target.with_name(f".{target.name}.partial")
        try:
            target.parent.mkdir(exist_ok=True)
            draft.write_text(text, encoding="utf-8", errors="replace", newline="")
            draft.replace(target)
        except OSError as error:
            raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> PinchpointError:
        return PinchpointError(f"cannot write to {self.path}: {error.strerror}; free some space")


def _digest(path: Path) -> str:
    try:
        files = [(name.partition("/")[2], sha256_of(file)) for name, file in files_in(path)]
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}; check it") from error
    return hashlib.sha256(repr(files).encode()).hexdigest()


def _slug(name: str) -> str:
    """A file name that is safe everywhere, and differs for different names."""
    safe = re.sub(r"[^A-Za-z0-9_.-]+", "-", name)[:60].strip(".-")
    return (
        name if safe == name else f"{safe}-{hashlib.sha256(ascii(name).encode()).hexdigest()[:6]}"
    )

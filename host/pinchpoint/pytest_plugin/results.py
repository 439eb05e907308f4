"""The folder in which one pytest run leaves its pictures, run folders and coverage."""

import hashlib
import json
import re
import shutil
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

import locket

from pinchpoint.commands.coverage import merge_coverage
from pinchpoint.errors import InputError, PinchpointError

_STAMP = ".pinchpoint-tests"
_PARTS = ("failures", "runs", "coverage")
_LOCK_S = 60
_MAX_NAME = 100


class Results:
    def __init__(self, folder: Path, run_id: str | None, worker: str) -> None:
        """The first worker of a run clears what the last run left, and nothing else."""
        self._folder = folder
        self._worker = worker
        stamp, run_id = folder / _STAMP, run_id or uuid.uuid4().hex
        try:
            with suppress(FileExistsError):
                folder.mkdir(parents=True)
                (folder / ".gitignore").write_text("*\n", encoding="utf-8")
            if any((folder / each).exists() for each in _PARTS) and not stamp.exists():
                raise InputError(f"{folder} holds other files; give --pinchpoint-out a new folder")
            with locket.lock_file(folder / f"{_STAMP}.lock", timeout=_LOCK_S):
                if not stamp.exists() or stamp.read_text(encoding="utf-8") != run_id:
                    for each in _PARTS:
                        shutil.rmtree(folder / each, ignore_errors=True)
                    stamp.write_text(run_id, encoding="utf-8")
        except (OSError, locket.LockError) as error:
            raise InputError(
                f"cannot write to {folder} ({error}); give --pinchpoint-out"
            ) from error

    def new_run(self) -> Path:
        folders = (self._folder / "runs" / f"{self._worker}-{n}" for n in count(1))
        return next(each for each in folders if not each.exists())

    def pictures_of(self, test: str) -> Path:
        """How their names begin."""
        name = re.sub(r"[^\w.-]+", "-", test.rpartition("::")[2])[:_MAX_NAME]
        return self._folder / "failures" / f"{name}-{hashlib.sha256(test.encode()).hexdigest()[:6]}"


def merged_coverage(runs: Sequence[str]) -> Iterator[str]:
    """Writes a coverage folder for each app, and yields a line about it."""
    builds = defaultdict(list)
    for run in sorted(map(Path, runs)):
        if (run / "coverage").is_dir() and (run / "summary.json").is_file():
            summary = json.loads((run / "summary.json").read_bytes())
            builds[summary["package"], summary["app_sha256"]].append(run)
    for (package, sha256), folders in builds.items():
        name = re.sub(r"[^\w.]|^\.", "_", package)
        name += f"-{sha256[:8]}" * (sum(other == package for other, _ in builds) > 1)
        out = folders[0].parents[1] / "coverage" / name
        try:
            out.parent.mkdir(exist_ok=True)
            counted = merge_coverage(folders, out).summary()["instruction"]
        except (PinchpointError, OSError) as error:
            yield f"pinchpoint: the coverage of {name} was not merged: {error}"
        else:
            share = counted["covered"] / max(counted["total"], 1)
            yield f"pinchpoint: {share:.1%} of the instructions of {name} ran; see {out}"

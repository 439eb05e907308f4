"""Gives stacks their source's names back, with R8's own retrace tool."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pinchpoint.devices import Failure, StackFrame, Thrown
from pinchpoint.devices.stack_traces import frames_in
from pinchpoint.errors import InputError
from pinchpoint.oracles.stacks import clean_frames, frame_text
from pinchpoint.toolchain.jdk import class_path, jdk_tool
from pinchpoint.toolchain.maven import jars

_DEADLINE_S = 300
_CLASS_LINE = re.compile(r"\S+ -> \S+:")
_ALTERNATIVE = "<OR>"
_HEADING = re.compile(r"(\S+): pinchpoint$")
_REMEDY = "give --mapping the mapping.txt of this build"


def check_mapping(mapping: Path) -> None:
    try:
        with mapping.open(encoding="utf-8-sig") as lines:
            entries = (line.strip() for line in iter(lambda: lines.readline(10_000), ""))
            first = next((each for each in entries if each and not each.startswith("#")), "")
    except OSError as error:
        raise InputError(f"cannot read {mapping}: {error.strerror}; {_REMEDY}") from error
    except UnicodeError as error:
        raise InputError(f"{mapping} is not UTF-8 text; {_REMEDY}") from error
    if not _CLASS_LINE.fullmatch(first):
        raise InputError(f"{mapping} is no R8 or ProGuard mapping; {_REMEDY}")


def retrace(failures: Sequence[Failure], mapping: Path) -> list[Failure]:
    causes = [cause for failure in failures for cause in failure.causes]
    # Messages are the app's text, and stay out so that they cannot pass for frames.
    lines = [
        " ".join(line.splitlines())
        for cause in causes
        for line in (
            f"{cause.exception}: pinchpoint",
            *(f"\tat {frame_text(frame)}" for frame in clean_frames(cause)),
        )
    ]
    retraced = _parse(_run_retrace("\n".join(lines) + "\n", mapping))
    if len(retraced) != len(causes):
        raise InputError(f"{mapping} does not fit these stacks; {_REMEDY}")
    named = (replace(new, message=old.message) for old, new in zip(causes, retraced, strict=True))
    return [replace(each, causes=tuple(next(named) for _ in each.causes)) for each in failures]


def _run_retrace(stacks: str, mapping: Path) -> str:
    with tempfile.TemporaryDirectory(prefix="pinchpoint-") as scratch:
        plain = Path(scratch, "mapping.txt")
        with (
            mapping.open(encoding="utf-8-sig", errors="replace") as source,
            plain.open("w", encoding="utf-8") as copy,
        ):
            shutil.copyfileobj(source, copy)
        command: list[str | Path] = [
            *(jdk_tool("java"), "-XX:TieredStopAtLevel=1", "-cp", class_path(jars("r8"))),
            *("com.android.tools.r8.retrace.Retrace", "--quiet", plain),
        ]
        try:
            done = subprocess.run(
                command, input=stacks, capture_output=True, encoding="utf-8", timeout=_DEADLINE_S
            )
        except subprocess.TimeoutExpired as error:
            raise InputError(f"{mapping} took over {_DEADLINE_S} s to read; {_REMEDY}") from error
    if done.returncode != 0:
        complaint = done.stderr.strip().partition("\n")[0][:200]
        raise InputError(f"R8 cannot read {mapping} ({complaint}); {_REMEDY}")
    return done.stdout


def _parse(text: str) -> list[Thrown]:
    stacks: list[tuple[str, list[StackFrame]]] = []
    for line in text.splitlines():
        if heading := _HEADING.search(line):
            stacks.append((heading[1], []))
        elif (found := frames_in([line.replace(_ALTERNATIVE, "")])) and stacks:
            frames, method = stacks[-1][1], found[0].method
            if _ALTERNATIVE not in line:
                frames += found
            elif frames and method not in frames[-1].method.split("|"):
                frames[-1] = replace(frames[-1], method=f"{frames[-1].method}|{method}", line=0)
    return [Thrown(exception, frames=tuple(frames)) for exception, frames in stacks]

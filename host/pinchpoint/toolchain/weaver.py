"""Runs `agent/weaver`, which translates DEX to JVM classes and weaves probes and hooks into it."""

import hashlib
import logging
import os
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pinchpoint.errors import InputError, SetupError
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.cache import cached_while_used, sha256_of
from pinchpoint.toolchain.jdk import class_path, jdk_tool
from pinchpoint.toolchain.maven import jars
from pinchpoint.toolchain.running import run_to_end

log = logging.getLogger(__name__)

_BAD_INPUT = 2
_COMMON_FLAGS: tuple[str, ...] = (
    # The work is over in seconds, before the optimising compiler would pay off.
    *("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:MaxRAMPercentage=60"),
    # It loads no class but ours and those of pinned jars.
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"),
    # Only Linux knows the second.
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages"),
    # The JVM's own warnings would otherwise land in the program's output.
    *("-Xlog:disable", "-XX:+DisplayVMOutputToStderr"),
)
# For a program that holds a whole app in memory.
JVM_FLAGS = (*_COMMON_FLAGS, "-XX:+UseParallelGC", "-Xms1g", "-Xmn512m")
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# For one that keeps little, and leaves a core to the analysis and the boot that go on beside it.
MODEST_FLAGS = (
    *(*_COMMON_FLAGS, "-XX:+UseSerialGC", "-Xms512m", "-Xmn256m"),
    f"-Djava.util.concurrent.ForkJoinPool.common.parallelism={max(_CORES - 2, 0)}",
)


class Program(NamedTuple):
    """A main class in `weaver.jar`."""

    package: str
    main_class: str
    libraries: tuple[str, ...]
    verb: str
    """Completes "APP could not be ..."."""
    flags: tuple[str, ...] = JVM_FLAGS

    def version(self) -> str:
        """Changes with this program's code and libraries, and not with the other programs'."""
        folders = (f"pinchpoint/weaver/{self.package}/", "pinchpoint/weaver/dex/")
        with zipfile.ZipFile(built("weaver.jar")) as jar:
            code = [entry.CRC for entry in jar.infolist() if entry.filename.startswith(folders)]
        libraries = [library.name for library in jars(*self.libraries)]
        return hashlib.sha256(repr((code, libraries)).encode()).hexdigest()

    def run(self, subject: Path, *arguments: str | Path, request: bytes = b"") -> bytes:
        """Returns its standard output. Errors name `subject`, the file being worked on."""
        command: list[str | Path] = [
            jdk_tool("java"),
            *self.flags,
            *("-cp", class_path([built("weaver.jar"), built("core.jar"), *jars(*self.libraries)])),
            *(f"pinchpoint.weaver.{self.package}.{self.main_class}", *arguments),
        ]
        failed = f"{subject} could not be {self.verb}"
        done = run_to_end(command, failed, request=request)
        if done.returncode == 0:
            return done.stdout
        complaint = done.stderr.decode(errors="replace").strip()
        log.debug("%s", complaint)
        reason = complaint.rpartition("\n")[2][:300] or f"Java exited with {done.returncode}"
        if done.returncode == _BAD_INPUT:
            raise InputError(f"{failed}: {reason}")
        raise SetupError(f"{failed}: {reason}; check the free memory and disk space")


TRANSLATOR = Program("translate", "Translate", ("dex", "asm"), "translated")


def translate(apks: Sequence[Path]) -> Path:
    """A cached jar with the JVM classes of every DEX file, and the APKs' Java resources.

    The classes have no stack maps, so the JVM must run them with verification off.
    """
    (framework,) = jars("android")
    try:
        inputs = [TRANSLATOR.version(), framework.name, *map(sha256_of, apks)]
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}") from error

    def make(jar: Path) -> None:
        log.info("Translating the app's code for the desktop")
        TRANSLATOR.run(apks[0], jar, framework, *apks)

    key = hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]
    return cached_while_used(f"translated/{key}.jar", make)

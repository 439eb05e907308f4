"""Runs `agent/weaver`, which translates DEX to JVM classes and weaves probes and hooks into it."""

import hashlib
import logging
import subprocess
import zipfile
from collections.abc import Sequence
from pathlib import Path

from pinchpoint.errors import InputError, SetupError
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.cache import cached, sha256_of
from pinchpoint.toolchain.jdk import class_path, jdk_tool
from pinchpoint.toolchain.maven import jars

log = logging.getLogger(__name__)

_DEADLINE_S = 900


def translate(apks: Sequence[Path]) -> Path:
    """A cached jar with the JVM classes of every DEX file, and the APKs' Java resources.

    The classes have no stack maps, so the JVM must run them with verification off.
    """
    libraries = jars("dex2jar", "asm")

    def make(jar: Path) -> None:
        log.info("Translating %s for the desktop", apks[0].name)
        command: list[str | Path] = [
            *(jdk_tool("java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
            *("-cp", class_path([built("weaver.jar"), *libraries])),
            *("pinchpoint.weaver.translate.Translate", jar, *apks),
        ]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=_DEADLINE_S)
        except subprocess.TimeoutExpired as error:
            raise SetupError(f"translating {apks[0]} took over {_DEADLINE_S} s") from error
        if done.returncode != 0:
            raise InputError(f"{apks[0]} could not be translated: {done.stderr[:200]}")

    digest = hashlib.sha256(repr([sha256_of(apk) for apk in apks]).encode())
    with zipfile.ZipFile(built("weaver.jar")) as jar:
        digest.update(repr([e.CRC for e in jar.infolist() if "/translate/" in e.filename]).encode())
    return cached(f"translated/{digest.hexdigest()[:32]}.jar", make)

"""Runs programs on ART, in a sandbox that has a phone's `/data`."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from devtools.art import boot_classes, libraries, packages
from pinchpoint.errors import SetupError

APP_UID = 10_123
_TIMEOUT_S = 900
_OWN_FOLDERS = ("data", "dev", "proc")
# ART insists on each of these, and finds nothing in them.
_ROOTS = ("DATA", "ROOT", "ART_ROOT", "RUNTIME_ROOT", "I18N_ROOT", "TZDATA_ROOT")
_OPTIONS = (
    *("-Ximage:/data/none.art", "-Xnoimage-dex2oat", "-Xusejit:false", "-Xmx512m"),
    *("-Xhidden-api-policy:enabled", "-Xtarget-sdk-version:30"),
)


@dataclass(frozen=True)
class Art:
    runtime: Path
    phone_libraries: Path
    core: Path
    running_framework: Path
    framework_outline: Path

    @classmethod
    def built(cls) -> Self:
        """Builds whatever the cache lacks."""
        if not packages.is_supported():
            raise SetupError("ART is built from the packages of Debian 12 on x86-64; use that")
        packages.downloads()
        parts = (
            *(libraries.runtime, libraries.phone_libraries, boot_classes.core_library),
            *(boot_classes.running_framework, boot_classes.framework_outline),
        )
        with ThreadPoolExecutor(2) as pool:
            return cls(*pool.map(lambda build: build(), parts))

    def command(
        self,
        class_path: list[Path],
        *arguments: str | Path,
        data: Path,
        process: str = "app",
        uid: int = APP_UID,
        offline: bool = True,
    ) -> list[str | Path]:
        """`data` is its `/data`, and all that it can write. It sees our own uid as `uid`."""
        (data / "dalvik-cache").mkdir(parents=True, exist_ok=True)
        # The agent takes the process's name from the command line.
        if not (data / process).is_symlink():
            (data / process).symlink_to(self.runtime / "dalvikvm")
        sandbox: list[str | Path] = ["bwrap", "--die-with-parent", "--clearenv"]
        sandbox += ["--unshare-user", "--uid", str(uid), *(["--unshare-net"] if offline else [])]
        for folder in Path("/").iterdir():
            if folder.is_dir() and folder.name not in _OWN_FOLDERS:
                sandbox += ["--ro-bind-try", folder, folder]
        sandbox += ["--bind", data, "/data", "--dev", "/dev", "--bind", "/proc", "/proc"]
        # The core library will not start for a user who has no name.
        (data / "passwd").write_text(f"app:x:{uid}:{uid}::/data:/bin/false\n")
        sandbox += ["--ro-bind", data / "passwd", "/etc/passwd"]
        environment = {f"ANDROID_{name}": "/data" for name in _ROOTS} | {
            "ANDROID_LOG_TAGS": "*:e",
            "LD_LIBRARY_PATH": f"{self.runtime}:{self.phone_libraries}",
            "LD_PRELOAD": f"{self.runtime}/libart.so",
        }
        for name, value in environment.items():
            sandbox += ["--setenv", name, value]
        boot = _joined([self.core, self.running_framework, self.framework_outline])
        options = [*_OPTIONS, f"-Xbootclasspath:{boot}", "-cp", _joined(class_path)]
        return [*sandbox, f"/data/{process}", *options, *arguments]

    def run(self, class_path: list[Path], *arguments: str | Path, data: Path) -> list[str]:
        """The lines that a program prints."""
        command = self.command(class_path, *arguments, data=data)
        done = subprocess.run(command, capture_output=True, timeout=_TIMEOUT_S)
        if done.returncode != 0:
            complaint = done.stderr.decode(errors="replace")[-4000:]
            raise SetupError(f"ART ended with {done.returncode}:\n{complaint}")
        return done.stdout.decode(errors="replace").split("\n")[:-1]


def _joined(paths: list[Path]) -> str:
    return ":".join(map(str, paths))

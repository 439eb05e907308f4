"""Runs Google's bundletool, and finds the aapt2 that it needs."""

import logging
import os
import platform
import re
import shutil
import zipfile
from pathlib import Path

from pinchpoint.errors import InputError, SetupError
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.jdk import class_path, jdk_tool
from pinchpoint.toolchain.maven import jars
from pinchpoint.toolchain.running import run_to_end
from pinchpoint.toolchain.weaver import JVM_FLAGS

log = logging.getLogger(__name__)

GROUPS = ("bundletool", "dex", "guava", "signing", "weaving")
MAIN_CLASS = "com.android.tools.build.bundletool.BundleToolMain"

_COMPLAINT = re.compile(r"^\[BT:[^\]]*\] Error: (.+)", re.MULTILINE)
_MACHINES_FAULTS = ("OutOfMemoryError", "No space left", "Disk quota", "Cannot run program")


def aapt2() -> Path:
    """Maven's where that runs, which is on x86-64 Linux. Elsewhere, the Android SDK's."""
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        return _installed_aapt2()
    (jar,) = jars("aapt2")

    def extract(program: Path) -> None:
        with zipfile.ZipFile(jar) as archive:
            program.write_bytes(archive.read("aapt2"))
        program.chmod(0o755)

    return cached(f"tools/{jar.stem}", extract)


def build_universal_apk(bundle: Path, target: Path) -> None:
    """One unsigned APK with every module. `target`'s folder serves as scratch space."""
    scratch = target.parent
    # bundletool goes by the file's suffix.
    shutil.copyfile(bundle, copy := scratch / "app.aab")
    command: list[str | Path] = [
        jdk_tool("java"),
        *(*JVM_FLAGS, f"-Djava.io.tmpdir={scratch}", f"-Duser.home={scratch}"),
        *("-cp", class_path(jars(*GROUPS)), MAIN_CLASS, "build-apks", "--mode=universal"),
        *("--modules=_ALL_", f"--aapt2={aapt2()}", f"--bundle={copy}"),
        *("--output-format=directory", f"--output={scratch / 'apks'}"),
    ]
    # With the user's debug key it would sign, and each machine would get another APK.
    no_key = dict.fromkeys(("HOME", "ANDROID_SDK_HOME"), str(scratch))
    done = run_to_end(command, f"{bundle} could not be made into an APK", variables=no_key)
    if done.returncode == 0 and (made := scratch / "apks" / "universal.apk").is_file():
        made.rename(target)
        return
    errors = done.stderr.decode(errors="replace").replace(str(copy), bundle.name)
    log.debug("%s", errors)
    complaint = _COMPLAINT.search(errors)
    reason = complaint[1][:300].rstrip(". \r") if complaint else f"status {done.returncode}"
    if complaint is None or any(fault in errors for fault in _MACHINES_FAULTS):
        raise SetupError(
            f"bundletool failed on {bundle} ({reason}); check the free memory and disk space"
        )
    raise InputError(f"bundletool refuses {bundle} ({reason}); build or download it again")


def _installed_aapt2() -> Path:
    sdk = os.environ.get("ANDROID_HOME")
    versions = sorted(Path(sdk, "build-tools").glob("*"), reverse=True) if sdk else []
    for folder in (*versions, None):
        if found := shutil.which("aapt2", path=folder):
            return Path(found)
    raise SetupError(
        "an app bundle needs aapt2 on this kind of machine; "
        "set ANDROID_HOME to an SDK with build tools, or put aapt2 on PATH"
    )

"""The command that starts the device's JVM, and the boot image that makes it quick.

The image is made once, by a rehearsal in which no app takes part. Devices only read it.
"""

import fcntl
import hashlib
import logging
import shutil
import subprocess
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from pinchpoint.devices.channel import decode_reply, encode_request
from pinchpoint.devices.desktop.sandbox import Isolation, Sandbox
from pinchpoint.devices.desktop.setup import Setup
from pinchpoint.errors import DeviceError
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.cache import cached, cached_while_used, find, sha256_of
from pinchpoint.toolchain.jdk import class_path, java_home, jdk_tool
from pinchpoint.toolchain.maven import jars

log = logging.getLogger(__name__)

_REHEARSAL_DEADLINE_S = 600
_ARCHIVE = "classes.jsa"
_OPENED_PACKAGES = (
    *("java.lang", "java.io", "java.net", "java.nio", "java.security", "java.text"),
    *("java.util", "java.util.concurrent", "jdk.internal.access"),
)
_FLAGS = (
    *("-Xmx1g", "-XX:MaxMetaspaceSize=768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
    *("-XX:ReservedCodeCacheSize=232m", "-XX:-UsePerfData", "-XX:-CreateCoredumpOnCrash"),
    # Probes take some of an app's busiest methods past the size at which the JVM gives up.
    "-XX:-DontCompileHugeMethods",
    # Each restart begins in the interpreter again, while the compiler has a core to itself.
    *("-XX:Tier3InvocationThreshold=60", "-XX:Tier3MinInvocationThreshold=30"),
    *("-XX:Tier3CompileThreshold=600", "-XX:Tier3BackEdgeThreshold=8000"),
    "-XX:Tier0InvokeNotifyFreqLog=5",
    # The compiler is nicer than the threads that a step waits for, or they would queue behind it.
    *("-XX:ThreadPriorityPolicy=1", "-XX:CompilerThreadPriority=5", "-XX:-PrintWarnings"),
    # Smaller first sizes would cost several full collections during the boot.
    *("-Xms400m", "-XX:MetaspaceSize=128m"),
    # Each collection walks all classes and compiled code, however little is alive.
    *("-XX:NewSize=200m", "-XX:+UseTransparentHugePages"),
    # A collection gives memory back.
    *("-XX:MaxHeapFreeRatio=50", "-XX:-ShrinkHeapInSteps"),
    # So does the C heap, where bitmaps lie, from Java 17.0.9 on.
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockExperimentalVMOptions"),
    "-XX:TrimNativeHeapInterval=5000",
    # Standard output carries our replies.
    *("-XX:+DisplayVMOutputToStderr", "-Xlog:disable"),
    # Translated classes have no stack maps.
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"),
    # A hot exception must keep its stack, or one crash would get two signatures.
    "-XX:-OmitStackTraceInFastThrow",
    *("-Djava.awt.headless=true", "-Duser.timezone=UTC", "-Drobolectric.offline=true"),
    "-Drobolectric.windowManager.useRequestedSize=true",
    "-Drobolectric.installFakeMediaProvider=false",
    # Android deserializes a class whose superclass has lost its constructors to R8.
    "-Djdk.disableSerialConstructorChecks=true",
    # Otherwise each busy method handle gets a class of its own, which only C2 would gain from.
    "-Djava.lang.invoke.MethodHandle.CUSTOMIZE_THRESHOLD=-1",
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED_PACKAGES),
)


class Runtime:
    """Fetches and prepares, on first use, all that a device of one API level needs."""

    def __init__(self, api_level: int, isolation: Isolation) -> None:
        self._api_level = api_level
        self._sandboxed = isolation is not Isolation.NONE
        libraries = jars("robolectric", "asm", "guava", "signing", "http-legacy")
        self._fonts = _fonts(next(jar for jar in libraries if "-dist-" in jar.name))
        libraries = [_unsigned(jar) if jar.name.startswith("bcprov") else jar for jar in libraries]
        # Robolectric refers to classes of the default level, whichever level it runs.
        other = [f"android-instrumented-{api_level}"] if api_level != Setup.api_level else []
        frameworks = jars(*other, "android-instrumented")
        self._framework = frameworks[0]
        if api_level > Setup.api_level:
            # Its classes are Java 21's, which only our own class loader can load.
            frameworks.reverse()
        self._libraries = [_device_jar(), *libraries, *frameworks]
        image = f"images/{self._identity()}"
        with self._framework.open("rb") as turn:
            if find(image) is None:
                # Runs that start together wait for one rehearsal, which has a deadline.
                fcntl.flock(turn, fcntl.LOCK_EX)
            self._image = cached_while_used(image, self._rehearse)

    def command(self, sandbox: Sandbox, properties: dict[str, object]) -> list[str]:
        image = sandbox.share(self._image, "image")
        java, *rest = self._command(sandbox, image, "-XX:SharedArchiveFile", properties)
        # The JVM archives nothing while it has an agent, so the rehearsal goes without.
        device_jar = rest[rest.index("-cp") + 1].partition(":")[0]
        return [java, f"-javaagent:{device_jar}", *rest]

    def _command(
        self, sandbox: Sandbox, image: Path, archive_flag: str, properties: dict[str, object]
    ) -> list[str]:
        # The JVM does not hold the archive to the last jar, since it loads nothing from it itself.
        libraries = [*self._libraries, built("core.jar")]
        shared = [sandbox.share(library, f"lib/{library.name}") for library in libraries]
        sandbox.share_in_place(java_home())
        properties = {
            "robolectric.dependency.dir": shared[libraries.index(self._framework)].parent,
            "robolectric.nativeruntime.fontdir": f"{sandbox.share(self._fonts, 'fonts')}/",
            "java.io.tmpdir": sandbox.tmp,
            "user.home": sandbox.tmp,
            "pinchpoint.apiLevel": self._api_level,
            "pinchpoint.image": image,
            **properties,
        }
        # Our archive builds on the JDK's own, which not every JDK comes with.
        can_archive = (java_home() / "lib/server" / _ARCHIVE).exists()
        return [
            str(jdk_tool("java")),
            *_FLAGS,
            *([f"{archive_flag}={image / _ARCHIVE}"] if can_archive else []),
            *(f"-D{name}={value}" for name, value in properties.items()),
            *("-cp", class_path(shared), "pinchpoint.desktop.boot.Main"),
        ]

    def _identity(self) -> str:
        """The JVM and Robolectric know the jars by their paths and times."""
        files = [*self._libraries, java_home() / "lib/modules"]
        facts = self._sandboxed, _FLAGS, [(str(file), file.stat().st_mtime_ns) for file in files]
        return f"{self._api_level}-{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}"

    def _rehearse(self, image: Path) -> None:
        log.info("Preparing the desktop device for API level %d, once", self._api_level)
        image.mkdir()
        with tempfile.TemporaryDirectory(prefix="pinchpoint-") as scratch:
            sandbox = Sandbox(Isolation.FULL if self._sandboxed else Isolation.NONE, Path(scratch))
            inside = sandbox.share(image, "image", writable=True)
            target: dict[str, object] = {"pinchpoint.targetSdk": self._api_level}
            child, _ = sandbox.start(
                self._command(sandbox, inside, "-XX:ArchiveClassesAtExit", target)
            )
            request = encode_request("rehearse", Setup().boot_settings)
            with child:
                try:
                    reply, errors = child.communicate(request, timeout=_REHEARSAL_DEADLINE_S)
                except subprocess.TimeoutExpired as error:
                    raise DeviceError("the desktop device took too long to prepare") from error
                finally:
                    child.kill()
        if child.returncode != 0:
            log.debug("The JVM's last words:\n%s", errors.decode(errors="replace"))
            last = b"".join(errors.splitlines()[-1:]).decode(errors="replace").strip()
            raise DeviceError(f"the desktop device did not boot: {last}")
        decode_reply(reply, dict)


def _device_jar() -> Path:
    """A copy whose time stays the same for as long as its content does."""
    jar = built("desktop.jar")
    digest = sha256_of(jar)
    return cached(f"desktop/{digest[:16]}.jar", partial(shutil.copyfile, jar), sha256=digest)


def _unsigned(jar: Path) -> Path:
    """The JVM archives no class of a signed jar. We have checked this one by its checksum."""

    def copy(target: Path) -> None:
        with zipfile.ZipFile(jar) as signed, zipfile.ZipFile(target, "w") as plain:
            for name in signed.namelist():
                if not name.startswith("META-INF/"):
                    plain.writestr(name, signed.read(name))

    return cached(Path("desktop", jar.name), copy)


def _fonts(jar: Path) -> Path:
    def unpack(folder: Path) -> None:
        with zipfile.ZipFile(jar) as archive:
            archive.extractall(folder, [n for n in archive.namelist() if n.startswith("fonts/")])

    return cached(Path("desktop", jar.stem), unpack) / "fonts"

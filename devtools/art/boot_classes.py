"""Builds ART's boot class path: Android's core library, and as much of the framework as we need."""

import re
import tempfile
import zipfile
from pathlib import Path

from devtools.art import HERE, packages
from devtools.compiling import compile_jar, digest_of, run_tool
from devtools.fixtures import part_of, run_java
from pinchpoint.toolchain.cache import cached_while_used
from pinchpoint.toolchain.jdk import jdk_tool
from pinchpoint.toolchain.maven import jars


def _members(file: str, before: str, *added: str) -> tuple[str, str, str]:
    return file, before, " ".join([*added, before])


# Debian has libcore 10 for ART 11, which checks the layout of some classes and binds more natives.
_EDITS = [
    _members(
        "libart/src/main/java/dalvik/system/ClassExt.java",
        "private Object verifyError;",
        "private Object instanceJfieldIDs, staticJfieldIDs, jmethodIDs;",
        "private Class<?> obsoleteClass;",
    ),
    _members(
        "libart/src/main/java/java/lang/DexCache.java",
        "private String location;",
        "private ClassLoader classLoader;",
    ),
    _members(
        "libart/src/main/java/dalvik/system/VMRuntime.java",
        "private VMRuntime() {",
        "static native void setDisabledCompatChangesNative(long[] changes);",
        "public static native void doNotInitializeInAot();",
        "public static native void bootCompleted();",
        "public static native void resetJitCounters();",
        "public static native boolean isValidClassLoaderContext(String context);",
    ),
    _members(
        "dalvik/src/main/java/dalvik/system/BaseDexClassLoader.java",
        "private void reportClassLoaderChain() {",
        "private native String[] computeClassLoaderContextsNative();",
    ),
    _members(
        "dalvik/src/main/java/dalvik/system/ZygoteHooks.java",
        "private static long token;",
        "private static native void nativePostForkSystemServer(int flags);",
    ),
    _members(
        "ojluni/src/main/java/java/lang/Thread.java",
        "private volatile String name;",
        "private native int getNativeTid();",
        # With one field fewer, Frida's bridge happens to take this class's fields for its methods.
        "private int padding;",
    ),
    # ART 11 initialises this class before it has loaded the library that duplicates descriptors.
    ("ojluni/src/main/java/java/io/FileDescriptor.java", "= dupFd(", "= new FileDescriptor("),
    # The rest fit it to Android 15's framework.
    _members(
        "luni/src/main/java/android/system/Os.java",
        "private Os() {}",
        "public static int ioctlInt(FileDescriptor fd, int request) throws ErrnoException {",
        "return ioctlInt(fd, request, new Int32Ref(0)); }",
    ),
    (
        "ojluni/src/main/java/java/text/DecimalFormat.java",
        "DecimalFormat_ICU58_Android",
        "DecimalFormat",
    ),
    (
        "ojluni/src/main/java/sun/util/locale/provider/CalendarDataUtility.java",
        "ULocale.forLocale(locale), calendarType)",
        "ULocale.forLocale(locale))",
    ),
]
_SOURCE_LISTS = ("openjdk_java_files.bp", "non_openjdk_java_files.bp")
_NOT_IN_CORE = re.compile(
    r"annotations/|Java9Language|lambda/.*/(LambdaConversionException|CallSite|Method\w+)\.java"
)
_RESOURCE_FOLDERS = ("luni/src/main/java", "ojluni/src/main/resources")
# ART 11 has intrinsics for this class, and will not start without it.
_FROM_NEWER_CORE = [r"libcore/util/FP16\."]
# The framework's classes that keep their code. `android_runtime.cc` has their natives.
_RUNNING = [
    r"android/graphics/Rect[.$]",
    r"android/net/(Local\w*Socket\w*|Credentials)[.$]",
    r"android/os/(Handler|Looper|Message|MessageQueue|ThreadLocalWorkSource)[.$]",
    r"android/util/(Base64|Log)[.$]",
    r"com/android/internal/util/(FastPrintWriter|LineBreakBufferedWriter)[.$]",
]


def core_library() -> Path:
    key = digest_of([], _EDITS, _NOT_IN_CORE.pattern, _FROM_NEWER_CORE, _tools())
    return cached_while_used(f"art/built/core-{key[:16]}.jar", _build_core)


def running_framework() -> Path:
    def build(jar: Path) -> None:
        _dex(jar, part_of(jars("android"), _RUNNING))

    return cached_while_used(
        f"art/built/running-{digest_of([], _RUNNING, _tools())[:16]}.jar", build
    )


def framework_outline() -> Path:
    """The framework's classes and members, without code."""
    source = HERE / "java" / "Outline.java"
    libraries = jars("dex", "guava", "asm")

    def build(jar: Path) -> None:
        tool = jar.with_name("outline-tool.jar")
        compile_jar([source], libraries, 17, tool)
        run_java([tool, *libraries], source.stem, *jars("android"), jar)

    return cached_while_used(f"art/built/outline-{digest_of([source], _tools())[:16]}.jar", build)


def _build_core(jar: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        libcore = packages.unpack_libcore(Path(scratch, "libcore"), _EDITS)
        listed = "".join((libcore / name).read_text() for name in _SOURCE_LISTS)
        sources = {*re.findall(r'"([^"]+\.java)"', listed)}
        listing, classes = Path(scratch, "sources"), Path(scratch, "classes")
        listing.write_text("\n".join(sorted(s for s in sources if not _NOT_IN_CORE.search(s))))
        classes.mkdir()
        run_tool(
            jdk_tool("javac"),
            *("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-proc:none"),
            *("-encoding", "UTF-8", "-source", "8", "-target", "8", "-bootclasspath", classes),
            *("-cp", part_of(jars("android"), ["android/icu/"]), "-d", classes, f"@{listing}"),
            cwd=libcore,
        )
        compiled = Path(scratch, "classes.jar")
        with zipfile.ZipFile(compiled, "w") as archive:
            _add(archive, classes, "*.class")
        _dex(jar, "--lib", compiled, compiled, part_of(jars("android"), _FROM_NEWER_CORE))
        with zipfile.ZipFile(jar, "a") as archive:
            for folder in _RESOURCE_FOLDERS:
                _add(archive, libcore / folder, "*.properties")


def _add(archive: zipfile.ZipFile, folder: Path, pattern: str) -> None:
    for file in sorted(folder.rglob(pattern)):
        archive.write(file, file.relative_to(folder))


def _dex(jar: Path, *arguments: str | Path) -> None:
    options = ("--min-api", "29", "--android-platform-build", "--output", jar)
    run_java(jars("r8"), "com.android.tools.r8.D8", *options, *arguments)


def _tools() -> list[str]:
    return [jar.name for jar in jars("r8", "android")]

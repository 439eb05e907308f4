"""Builds the native side: `dalvikvm` and the libraries that Debian's `libart` needs beside it."""

import re
import shutil
import tempfile
from pathlib import Path

from devtools.art import HERE, packages
from devtools.compiling import digest_of, run_tool
from pinchpoint.errors import SetupError
from pinchpoint.toolchain.cache import cached_while_used

_COMPILER = "clang-14"
_NATIVE = HERE / "native"
_LUNI, _OJLUNI = "luni/src/main/native", "ojluni/src/main/native"
_EDITS = [
    # BigInteger needs BoringSSL, and the SAX parser needs Android's own Expat.
    *(
        (f"{_LUNI}/Register.cpp", f"REGISTER(register_{name});", "")
        for name in (
            "java_math_NativeBN",
            "org_apache_harmony_dalvik_NativeTestTarget",
            "org_apache_harmony_xml_ExpatParser",
        )
    ),
    # Debian's ICU has its data built in.
    (
        f"{_LUNI}/libcore_icu_ICU.cpp",
        "sIcuRegistration.reset(new ICURegistration(env));",
        'jniRegisterNativeMethods(env, "libcore/icu/ICU", gMethods, NELEM(gMethods));',
    ),
    (f"{_OJLUNI}/StrictMath.c", '"../../external/fdlibm/fdlibm.h"', "<math.h>"),
    (f"{_OJLUNI}/StrictMath.c", "ieee_", ""),
]
_LEFT_OUT = re.compile("NativeBN|Expat|ZipUtil")
_FLAGS = ("-fPIC", "-DNDEBUG", "-D_GNU_SOURCE", "-D_LARGEFILE64_SOURCE", "-DLINUX")
# As Debian built `libart`, since they decide the layout of its objects.
_ART_FLAGS = (
    *("-fno-rtti", "-fno-exceptions", "-DIMT_SIZE=43", "-DART_BASE_ADDRESS=0x60000000"),
    *("-DART_USE_READ_BARRIER=1", "-DART_READ_BARRIER_TYPE_IS_BAKER=1"),
    *("-DART_DEFAULT_GC_TYPE_IS_CMS", "-DART_DEFAULT_COMPACT_DEX_LEVEL=fast"),
    "-DART_FRAME_SIZE_LIMIT=1736",
    *(f"-DART_STACK_OVERFLOW_GAP_{cpu}=8192" for cpu in ("arm", "arm64", "x86", "x86_64")),
)
_ART_HEADERS = (
    *(".", "cmdline", "libartbase", "libdexfile", "libprofile", "runtime", "sigchainlib"),
    *("libartpalette/include", "libnativebridge/include", "libnativeloader/include"),
)
_ANDROIDS = ("-lnativehelper", "-lbase", "-llog")
# Debian's `libart` names none of the libraries that it needs, so the program has to.
_FOR_ART = (
    *("-lsigchain", *_ANDROIDS, "-lart", "-lbacktrace", "-lziparchive", "-lnativebridge"),
    *("-lnativeloader", "-ldexfile_support", "-l:liblz4.so.1", "-lz"),
)
# Debian's compiler left `movq $0, 0xa8` where a thread would be null. Frida's bridge copies such
# a function, and cannot read a store that has no register. Halting crashes just as that store does.
_NULL_STORE, _HALT = bytes.fromhex("48c70425a800000000000000"), b"\xf4"


def runtime() -> Path:
    """A folder with `dalvikvm`, Debian's libraries, libcore's, and our way to the verifier."""
    ours = [Path(__file__), _NATIVE / "verifier.cc", *sorted(_NATIVE.rglob("*.h"))]
    return cached_while_used(f"art/built/runtime-{digest_of(ours)[:16]}", _build_runtime)


def phone_libraries() -> Path:
    """A folder with what stands in for a phone's `libandroid_runtime.so` and `libc.so`."""
    sources = [_NATIVE / "android_runtime.cc", _NATIVE / "bionic.c"]

    def build(folder: Path) -> None:
        folder.mkdir()
        with tempfile.TemporaryDirectory() as scratch:
            headers = packages.unpack_binaries(Path(scratch)) / "include/android/nativehelper"
            options = ("-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-isystem", headers)
            _clang(*options, sources[0], "-lstdc++", "-o", folder / "libandroid_runtime.so")
            _clang(*options, sources[1], "-o", folder / "libc.so")

    return cached_while_used(f"art/built/phone-{digest_of(sources)[:16]}", build)


def _build_runtime(folder: Path) -> None:
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        usr = packages.unpack_binaries(Path(scratch, "debian"))
        art = packages.unpack_art(Path(scratch, "art"))
        libcore = packages.unpack_libcore(Path(scratch, "libcore"), _EDITS)
        _copy_libraries(usr, folder)
        headers = [usr / "include/android", usr / "include/android/nativehelper"]
        headers += [_NATIVE / "include", libcore / _LUNI, libcore / _OJLUNI]
        of_art = (*_ART_FLAGS, *(f"-I{art / each}" for each in _ART_HEADERS))

        def compiled(source: Path, *flags: str) -> Path:
            output = Path(scratch, f"{source.name}.o")
            if source.suffix != ".c":
                flags = ("-std=gnu++17", "-include", "implied.h", *flags)
            includes = (f"-I{each}" for each in headers)
            _clang("-w", *_FLAGS, *includes, *flags, "-c", source, "-o", output)
            return output

        def link(name: str, *inputs: str | Path) -> None:
            kind = ["-shared", "-Wl,-Bsymbolic"] if name.endswith(".so") else []
            search = (f"-L{folder}", f"-Wl,-rpath-link,{folder}", "-Wl,--allow-shlib-undefined")
            _clang(
                *kind,
                *search,
                "-Wl,--no-as-needed",
                *inputs,
                "-lstdc++",
                "-lm",
                "-o",
                folder / name,
            )

        luni = [s for s in sorted((libcore / _LUNI).glob("*.cpp")) if not _LEFT_OUT.search(s.name)]
        link("libjavacore.so", *map(compiled, luni), *_ANDROIDS, "-licuuc", "-licui18n", "-lz")
        listed = re.findall(r'"(\w+\.c(?:pp)?)"', (libcore / _OJLUNI / "Android.bp").read_text())
        link(
            "libopenjdk.so",
            *(compiled(libcore / _OJLUNI / name) for name in dict.fromkeys(listed)),
            compiled(libcore / _LUNI / "AsynchronousCloseMonitor.cpp"),
            compiled(art / "openjdkjvm/OpenjdkJvm.cc", "-O1", *of_art),
            *(*_ANDROIDS, "-lart", "-licuuc", "-lz", "-lcrypto"),
        )
        # ART 11 loads this, but libcore 10 has ICU's natives in libjavacore.
        link("libicu_jni.so")
        link("libverifier.so", compiled(_NATIVE / "verifier.cc", "-O1", *of_art), "-lart", "-lbase")
        link("dalvikvm", compiled(art / "dalvikvm/dalvikvm.cc"), *_FOR_ART)


def _copy_libraries(usr: Path, folder: Path) -> None:
    shutil.copy(usr / "lib/p7zip/7z.so", folder)
    for library in (usr / "lib/x86_64-linux-gnu/android").glob("*.so.0"):
        # Frida looks for `libart.so`, so each file has the name that it has on a phone.
        shutil.copy(library, folder / library.stem)
        (folder / library.name).symlink_to(library.stem)
    art = folder / "libart.so"
    art.write_bytes(art.read_bytes().replace(_NULL_STORE, _HALT * len(_NULL_STORE)))


def _clang(*arguments: str | Path) -> None:
    if shutil.which(_COMPILER) is None:
        raise SetupError(f"{_COMPILER} is missing; run scripts/setup --for-tests")
    run_tool(_COMPILER, *arguments)

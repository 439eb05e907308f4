"""Builds `agent/` into the package: `python -m devtools.build [PART ...]`.

A part whose inputs have not changed is skipped.
"""

import logging
import sys
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import frida

from devtools import ROOT, core_api
from devtools.binary_manifest import compile_manifest
from devtools.compiling import compile_jar, digest_of, run_tool
from pinchpoint.errors import PinchpointError
from pinchpoint.toolchain.built import BUILT_DIR
from pinchpoint.toolchain.jdk import jdk_tool
from pinchpoint.toolchain.maven import jars

log = logging.getLogger("pinchpoint.build")

AGENT = ROOT / "agent"

_JAVA_AGENT = "Premain-Class: pinchpoint.desktop.boot.JavaAgent\nCan-Redefine-Classes: true\n"

# Resources of each part's jar, all drawn from R8.
_GENERATED = {
    "desktop": {"pinchpoint/desktop/platform/core-classes.txt": core_api.class_list},
    "weaver": {"pinchpoint/weaver/translate/core-api.txt": core_api.member_list},
}


def build_core() -> None:
    # Release 8 is what D8 can turn into DEX for every phone that we support.
    _build_jar("core", release=8, ours=[], libraries=jars("android"))


def build_desktop() -> None:
    libraries = jars("robolectric", "asm", "guava", "signing", "android")
    _build_jar("desktop", release=17, ours=["core.jar"], libraries=libraries, manifest=_JAVA_AGENT)
    jars("http-legacy", "android-instrumented")


def build_weaver() -> None:
    _build_jar(
        "weaver", release=17, ours=["core.jar"], libraries=jars("dex", "signing", "weaving", "asm")
    )
    # Woven APKs carry the core, Frida loads it, and it holds the shell helper.
    core = BUILT_DIR / "core.jar"
    _make(BUILT_DIR / "core.dex", digest_of([core], jars("r8")[0].name), partial(_dex, core))


def build_doctor() -> None:
    """The app that `pinchpoint doctor` runs. It is signed where it is used."""
    manifest = AGENT / "doctor" / "AndroidManifest.xml"
    sources = sorted((AGENT / "doctor" / "src").rglob("*.java"))

    def package(target: Path) -> None:
        jar, dex = target.with_name("doctor.jar"), target.with_name("doctor.dex")
        compile_jar(sources, jars("android"), 8, jar)
        _dex(jar, dex)
        with zipfile.ZipFile(target, "w") as apk:
            apk.writestr(zipfile.ZipInfo(manifest.name), compile_manifest(manifest))
            apk.writestr(zipfile.ZipInfo("classes.dex"), dex.read_bytes())

    _make(BUILT_DIR / "doctor.apk", digest_of([manifest, *sources]), package)


def build_frida() -> None:
    project = AGENT / "frida"
    lock = project / "package-lock.json"

    def install(marker: Path) -> None:
        run_tool("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=project)
        marker.touch()

    def bundle(entry: str, target: Path) -> None:
        script = frida.Compiler().build(entry, project_root=str(project), source_maps="omitted")
        target.write_text(script, encoding="utf-8")

    _make(project / "node_modules" / "packages", digest_of([lock]), install)
    sources = sorted((project / "src").glob("*.ts"))
    for name, entry in {"agent.js": "src/index.ts", "user.js": "src/user.ts"}.items():
        _make(BUILT_DIR / name, digest_of([lock, *sources]), partial(bundle, entry))


def build_proto() -> None:
    """The descriptors from which the host makes its gRPC messages, in place of generated code."""
    sources = sorted((ROOT / "proto").rglob("*.proto"))

    def describe(target: Path) -> None:
        protoc = ["-m", "grpc_tools.protoc", f"-I{ROOT / 'proto'}", "--include_imports"]
        run_tool(sys.executable, *protoc, f"-o{target}", *sources)

    _make(BUILT_DIR / "proto.pb", digest_of(sources), describe)


PARTS = {
    "core": build_core,
    "desktop": build_desktop,
    "weaver": build_weaver,
    "doctor": build_doctor,
    "frida": build_frida,
    "proto": build_proto,
}


def _build_jar(
    part: str, release: int, ours: list[str], libraries: list[Path], manifest: str = ""
) -> None:
    sources = sorted((AGENT / part / "src").rglob("*.java"))
    our_jars = [BUILT_DIR / name for name in ours]
    generated = _GENERATED.get(part, {})
    inputs = [*sources, *our_jars, Path(core_api.__file__)]
    names = [library.name for library in [*libraries, *jars("r8")]]

    def make(target: Path) -> None:
        compile_jar(sources, our_jars + libraries, release, target, manifest)
        with zipfile.ZipFile(target, "a") as jar:
            for name, text in generated.items():
                jar.writestr(zipfile.ZipInfo(name), text(), zipfile.ZIP_DEFLATED)

    _make(BUILT_DIR / f"{part}.jar", digest_of(inputs, release, manifest, names), make)


def _dex(jar: Path, target: Path) -> None:
    d8, android = jars("r8", "android")
    run_tool(
        jdk_tool("java"),
        *("-XX:TieredStopAtLevel=1", "-cp", d8, "com.android.tools.r8.D8", "--min-api", "21"),
        *("--lib", android, "--output", target.parent, jar),
    )
    target.with_name("classes.dex").rename(target)


def _make(target: Path, inputs_digest: str, make: Callable[[Path], None]) -> None:
    stamp = target.with_name(f".{target.name}.inputs")
    if target.exists() and stamp.exists() and stamp.read_text() == inputs_digest:
        return
    log.info("Building %s", target.relative_to(ROOT))
    BUILT_DIR.mkdir(exist_ok=True)
    # A running JVM may have the old file open, so it is replaced, not rewritten.
    with tempfile.TemporaryDirectory(dir=BUILT_DIR) as scratch:
        draft = Path(scratch, target.name)
        make(draft)
        draft.replace(target)
    stamp.write_text(inputs_digest)


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("pinchpoint").setLevel(logging.INFO)
    try:
        for part in sys.argv[1:] or PARTS:
            PARTS[part]()
    except PinchpointError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

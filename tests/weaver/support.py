"""Builds small apps from smali, runs them on the JVM, and reads the expectations in their comments.

A case is a class `cases.NAME` whose static `run()` gives what its `# result:` comment says. An
instruction is expected to run unless it is marked `# missed`. `# ways 1/2` counts its branches.
"""

import re
import subprocess
import zipfile
from collections.abc import Iterable
from pathlib import Path

from devtools.dextools import assemble, java, with_code
from devtools.fixtures import fixture_apk
from pinchpoint.apk import open_app
from pinchpoint.coverage import Coverage, Meter, Woven
from pinchpoint.coverage.weaving import ProbeChoice, weave
from pinchpoint.toolchain.weaver import translate

SMALI = Path(__file__).with_name("smali")
UNVERIFIED = ("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote")


def cases_in(folder: str) -> dict[str, str]:
    return {file.stem: file.read_text() for file in sorted((SMALI / folder).glob("*.smali"))}


def dex_of(sources: Iterable[str], folder: Path) -> bytes:
    """Unlike a smali file, a source may hold several classes."""
    folder.mkdir(parents=True)
    classes = [text for each in sources for text in re.split(r"(?m)^(?=\.class )", each)[1:]]
    for number, text in enumerate(classes):
        (folder / f"{number}.smali").write_text(text, encoding="utf-8")
    return assemble(folder, folder / "classes.dex")


def apk_of(sources: Iterable[str], folder: Path, extra: dict[str, bytes] | None = None) -> Path:
    dex = dex_of(sources, folder / "smali")
    apk = with_code(fixture_apk("pinch_crash"), folder / "app.apk", dex)
    with zipfile.ZipFile(apk, "a") as archive:
        for name, content in (extra or {}).items():
            archive.writestr(name, content)
    return apk


def woven_copy(
    apk: Path, folder: Path, probes: ProbeChoice | None, *, hooks: bool = False
) -> Woven:
    folder.mkdir()
    return weave(open_app(apk), folder, probes=probes, hooks=hooks, key=None)


def run_cases(jar: Path, names: Iterable[str], *flags: str) -> dict[str, str]:
    lines = java(*UNVERIFIED, *flags, "RunCases", jar, *(f"cases.{name}" for name in names))
    return dict(line.removeprefix("cases.").split(" ", 1) for line in lines)


def dexdump(apk: Path) -> str:
    """Android's own disassembly, which also verifies each DEX file's structure."""
    done = subprocess.run(["dexdump", "-d", apk], check=True, capture_output=True, timeout=120)
    return done.stdout.decode(errors="replace")


def run_woven(woven: Woven, names: Iterable[str], probes: Path) -> tuple[dict[str, str], Coverage]:
    results = run_cases(translate(woven.apks), names, f"-Dpinchpoint.probes={probes}")
    meter = Meter(woven, probes)
    meter.poll()
    return results, meter.snapshot()


def expected_result(source: str) -> str:
    (result,) = re.findall(r"(?m)^# result: (.*)$", source)
    return result


def expected_counts(source: str) -> dict[str, list[tuple[bool, str | None]]]:
    """For each instruction of each method: whether it runs, and how many of its ways are taken."""
    counts = {}
    for name, body in re.findall(r"(?ms)^\.method [^\n]*?(\S+)$(.*?)^\.end method", source):
        lines = re.findall(r"(?m)^    [a-z].*$", body)
        ways = [next(iter(re.findall(r"ways (\d+/\d+)", line)), None) for line in lines]
        counts[name] = [
            ("# missed" not in line, way) for line, way in zip(lines, ways, strict=True)
        ]
    return counts


def measured_counts(coverage: Coverage, case: str) -> dict[str, list[tuple[bool, str | None]]]:
    classes = {each.name: each for package in coverage.packages() for each in package.classes}
    return {
        result.method.name + result.method.descriptor: [
            (ran, "{}/{}".format(*result.branches[at]) if at in result.branches else None)
            for at, ran in enumerate(result.ran)
        ]
        for result in classes[f"cases.{case}"].methods
    }

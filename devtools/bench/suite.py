"""Times the example tests, or breaks their apps: `scripts/bench suite FOLDER [broken]`.

examples/real_apps/README.md names the two APKs that the folder must have.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from devtools import ROOT
from devtools.repack import member, repack, with_checksum
from pinchpoint.toolchain.cache import sha256_of

_NOTHING = "000000000000"
"""Three `nop`s, in place of a call."""


class _Fault(NamedTuple):
    """New bytes at a place in classes.dex, and what the test that they break must then say."""

    test: str
    offset: int
    code: str
    complaint: str


class _App(NamedTuple):
    tests: str
    sha256: str
    builds: list[list[_Fault]]
    """Faults share a build unless one would stop another's test short of its assertion."""


_APPS = {
    "anothernotes.apk": _App(
        "test_notes.py",
        "c8b9305a0b58991aeaddc343b4ab4e468378b37973564d28724c6353cfefc504",
        [
            [
                # onSwiped tells nobody, so there is nothing to undo either.
                _Fault("a_swipe_dismisses", 0x1AB762, _NOTHING, "expected 'Note archived.'"),
                _Fault("undo", 0x1AB762, _NOTHING, "no view is named 'Undo'"),
                # onMove tells nobody.
                _Fault("a_drag_reorders", 0x16EF68, _NOTHING, "['Eggs', 'Milk', 'Rice'] =="),
                # The editor forgets which note it has open.
                _Fault("a_rotation", 0x16A356, "00000000", "has text=''"),
            ],
            [
                # The snackbar's button calls no listener.
                _Fault("undo", 0x1CB6B0, _NOTHING, "expected 'Shopping'"),
                # A tenth of the width dismisses a note.
                _Fault("a_short_slow_swipe", 0x1AB482, "cdcccc3d", "expected 'Shopping'"),
                # onChildDraw does not move the row.
                _Fault("a_row_follows", 0x16F07E, _NOTHING, "has translation=(0.0, 0.0)"),
            ],
        ],
    ),
    "gallery.apk": _App(
        "test_gallery.py",
        "61aab5d1c607e5b2fe0aba335b3f2768bf547e8ca88726e961bf21409432c6b7",
        [
            [
                # The scale is not multiplied by the zoom.
                _Fault("a_pinch", 0x18EA9A, "0000", "has scale=1.0"),
                # The scale is not set back to 1.
                _Fault("a_second_double_tap", 0x1D8DA6, _NOTHING, "has scale=3.0"),
                # The sideways pan is not added.
                _Fault("a_swipe_pans", 0x18EB58, "0000", "has translation="),
                # No activity is started.
                _Fault("a_swipe_turns", 0x169938, _NOTHING, "the new ones are []"),
            ]
        ],
    ),
}


class _Case(NamedTuple):
    name: str
    seconds: float
    complaint: str | None


def run(folder: str, mode: str = "timed") -> None:
    if mode not in ("timed", "broken"):
        sys.exit(f"error: there is no mode {mode}; leave it out, or give broken")
    for name, app in _APPS.items():
        if not Path(folder, name).is_file() or sha256_of(Path(folder, name)) != app.sha256:
            sys.exit(f"error: {folder} lacks that {name} which examples/real_apps/README.md names")
    measure = _time if mode == "timed" else _break
    results = [measure(Path(folder, name).resolve(), app) for name, app in _APPS.items()]
    if not all(results):
        sys.exit("error: not every test did as it should")


def _time(apk: Path, app: _App) -> bool:
    cases = _cases(apk, app)
    for case in cases:
        print(f"  {case.seconds:5.1f} s  {case.name}  {case.complaint or ''}".rstrip())
    later = [each.seconds for each in cases[1:]]
    print(f"{apk.name}: after the first, median {statistics.median(later):.1f} s a test")
    return not any(each.complaint for each in cases)


def _break(apk: Path, app: _App) -> bool:
    is_right = True
    for number, faults in enumerate(app.builds, 1):
        dex = bytearray(member(apk, "classes.dex"))
        for fault in faults:
            dex[fault.offset : fault.offset + len(fault.code) // 2] = bytes.fromhex(fault.code)
        print(f"{apk.name}, broken build {number}")
        with tempfile.TemporaryDirectory() as scratch:
            changes = {"classes.dex": with_checksum(bytes(dex))}
            cases = _cases(repack(apk, Path(scratch, apk.name), changes), app)
        for case in cases:
            due = [each.complaint for each in faults if case.name.startswith(f"test_{each.test}")]
            fits = due[0] in (case.complaint or "") if due else case.complaint is None
            print(f"  {'right' if fits else 'WRONG'}  {case.name}: {case.complaint or 'passed'}")
            is_right &= fits
    return is_right


def _cases(apk: Path, app: _App) -> list[_Case]:
    """A test's time has its launch and its fixtures in it, but not the closing of the device."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "junit.xml")
        command = [sys.executable, "-m", "pytest", f"examples/real_apps/{app.tests}"]
        command += [
            f"--pinchpoint-app={apk}",
            f"--pinchpoint-out={scratch}",
            f"--junitxml={report}",
        ]
        subprocess.run(command, cwd=ROOT, capture_output=True, timeout=1800)
        return [
            _Case(
                each.get("name", ""),
                float(each.get("time", 0)),
                next((part.get("message", "").partition("\n")[0] for part in each), None),
            )
            for each in ElementTree.parse(report).iter("testcase")
        ]


if __name__ == "__main__":
    run(*sys.argv[1:])

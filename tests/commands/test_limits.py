"""Input at and past the stated limits, in a process with little memory."""

import random
import struct
import subprocess
import zipfile

import pytest

from devtools.fixtures import fixture_apk
from devtools.repack import member, with_checksum
from pinchpoint.apk import archive
from pinchpoint.commands.record import MAX_LOG_BYTES
from pinchpoint.gestures import Gesture, timeline_for
from pinchpoint.gestures.kinds import Kind
from tests.support.cli import COMMAND
from tests.support.gestures import PHONE, getevent_log


def capped(mebibytes, *arguments):
    command = ["prlimit", f"--data={mebibytes << 20}", *COMMAND, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def app_with(path, entries):
    source = fixture_apk("pinch_crash")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as apk:
        apk.writestr("AndroidManifest.xml", member(source, "AndroidManifest.xml"))
        # Without it, the limit on expansion would be met first.
        apk.writestr("ballast", random.Random(1).randbytes(6 << 20), zipfile.ZIP_STORED)
        for name, content in entries:
            apk.writestr(name, content)
    return path


def dex_of(size):
    dex = member(fixture_apk("pinch_crash"), "classes.dex").ljust(size, b"\0")
    return with_checksum(dex[:0x20] + struct.pack("<I", size) + dex[0x24:])


def test_the_largest_dex_is_analysed(tmp_path):
    apk = app_with(tmp_path / "app.apk", [("classes.dex", dex_of(archive.MAX_DEX_BYTES))])
    done = capped(768, "analyze", apk)
    assert (done.returncode, "scale" in done.stdout) == (0, True), done.stderr


def test_too_little_memory_for_it_is_named(tmp_path):
    apk = app_with(tmp_path / "app.apk", [("classes.dex", dex_of(archive.MAX_DEX_BYTES))])
    done = capped(160, "analyze", apk)
    assert (done.returncode, "out of memory" in done.stderr) == (3, True), done.stderr


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (lambda: [("classes.dex", bytes(archive.MAX_DEX_BYTES + 1))], "larger than 128 MiB"),
        (lambda: [(f"{n}", b"") for n in range(archive.MAX_ENTRIES)], "200,000 entries"),
    ],
)
def test_an_app_past_a_limit_is_refused_unread(entries, cause, tmp_path):
    done = capped(256, "analyze", app_with(tmp_path / "app.apk", entries()))
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize(("excess", "code"), [(0, 0), (1, 2)])
def test_a_log_of_the_largest_size_is_read_and_a_larger_one_is_not(excess, code, tmp_path):
    tap = getevent_log(timeline_for(Gesture(Kind.CLICK), PHONE.screen, PHONE, 1))
    noise = f"{'another device is silent':79}\n" * (MAX_LOG_BYTES // 80)
    (log := tmp_path / "log").write_text((tap + noise)[: MAX_LOG_BYTES + excess])
    done = capped(512, "record", "--log", log, "--out", tmp_path / "tap.json")
    assert done.returncode == code, done.stderr

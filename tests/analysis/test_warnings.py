"""What analysis says when it cannot see everything."""

import pytest

from devtools.fixtures import fixture_apk
from devtools.repack import member, repack, with_checksum
from devtools.samples import sample_apk
from pinchpoint.analysis.rules import Examiner
from pinchpoint.apk.bytecode import code_span
from pinchpoint.apk.dex import Dex
from pinchpoint.commands.analyze import analyze

PANS = "example.shapes.handwritten.Pans"


@pytest.mark.parametrize(
    ("file", "framework"),
    [
        ("lib/arm64-v8a/libflutter.so", "Flutter"),
        ("assets/index.android.bundle", "React Native"),
        ("lib/x86/libunity.so", "Unity"),
    ],
)
def test_warns_of_cross_platform_apps(file, framework, tmp_path, caplog):
    (warning,) = analyze(repack(fixture_apk("shapes"), tmp_path / "a.apk", {file: b""})).warnings
    assert framework in warning and warning in caplog.messages


def test_warns_when_the_activities_are_not_in_the_code(tmp_path):
    stub = {"classes.dex": member(sample_apk("politedroid"), "classes.dex")}
    (warning,) = analyze(repack(fixture_apk("shapes"), tmp_path / "a.apk", stub)).warnings
    assert "looks packed: 5 of its 5 activities" in warning


def test_an_undecodable_method_is_recorded_and_the_rest_is_analysed(tmp_path, map_of):
    data = bytearray(member(fixture_apk("shapes"), "classes.dex"))
    dex = Dex(bytes(data))
    row = next(each for each in dex.classes() if each.name == PANS)
    for index, _, offset in dex.methods_in(row.data_offset):
        if dex.method(index).name == "onTouchEvent":
            data[code_span(dex, offset).start] = 0x3E  # An unused opcode.
    changes = {"classes.dex": with_checksum(bytes(data))}
    gesture_map = analyze(repack(fixture_apk("shapes"), tmp_path / "a.apk", changes))
    assert [(each.method.partition("(")[0], each.during) for each in gesture_map.skipped] == [
        (f"{PANS}.onTouchEvent", "decoding")
    ]
    assert "skipped 1 " in gesture_map.warnings[0]
    assert gesture_map.components == tuple(c for c in map_of("shapes").components if c.name != PANS)


def test_a_method_that_defeats_a_pass_is_recorded(monkeypatch, map_of):
    whole, examine = map_of("shapes"), Examiner.handlers

    def fail_on_one(self, frames, *rest):
        if frames[0].method.ref.owner == PANS:
            raise RecursionError("too deep")
        return examine(self, frames, *rest)

    monkeypatch.setattr(Examiner, "handlers", fail_on_one)
    gesture_map = analyze(fixture_apk("shapes"))
    (skipped,) = gesture_map.skipped
    assert (skipped.method, skipped.cause) == (PANS, "RecursionError: too deep")
    assert not gesture_map.knows(PANS)
    assert len(gesture_map.components) == len(whole.components) - 1

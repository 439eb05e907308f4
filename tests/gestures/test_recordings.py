import json
import struct
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.commands.record import record
from pinchpoint.errors import InputError
from pinchpoint.gestures import Gesture, Library, Rect, timeline_for, variants_of
from pinchpoint.gestures.editing import paths_of
from pinchpoint.gestures.getevent import gestures_in
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.recordings import RecordedGesture, read_recordings
from pinchpoint.gestures.templates import parse_store
from tests.support.cli import pinchpoint
from tests.support.gestures import PHONE, SHORT, getevent_log
from tests.support.streams import assert_possible

quick = settings(max_examples=100, derandomize=True, deadline=None)
VIEW = Rect(100, 200, 400, 500)


def on_screen(kind, variant=""):
    return timeline_for(Gesture(kind, variant), PHONE.screen, PHONE, 1)


def landings_and_lifts(timeline):
    return sorted((f.time_ms, f.action) for f in timeline.frames if f.action != "move")


@quick
@given(st.sampled_from([each for each in SHORT if "cancelled" not in each.variant]))
def test_a_gesture_comes_back_from_its_log_on_any_view_with_its_timing(gesture):
    original = timeline_for(gesture, PHONE.screen, PHONE, 1)
    (recorded,) = gestures_in(getevent_log(original).splitlines(), "a")
    again = recorded.fitted(VIEW, PHONE.screen)
    assert_possible(again, PHONE.screen)
    assert landings_and_lifts(again) == landings_and_lifts(original)
    for was, now in zip(sorted(paths_of(original)), sorted(paths_of(again)), strict=True):
        expected = VIEW.at(was[0].x / PHONE.screen_width_px, was[0].y / PHONE.screen_height_px)
        assert now[0] == pytest.approx(expected, abs=1.1)


@pytest.mark.parametrize("kind", Kind)
def test_a_recorded_gesture_is_given_the_kind_that_was_meant(kind):
    log = getevent_log(*(on_screen(kind, each.variant) for each in variants_of(kind)))
    assert [each.kind for each in gestures_in(log.splitlines(), "a")] == [kind] * len(
        variants_of(kind)
    )


def test_the_older_protocol_is_read_in_its_numeric_form():
    def report(seconds, *places):
        rows = [row for x, y in places for row in ((3, 0x35, x), (3, 0x36, y), (0, 2, 0))]
        rows = [*(rows or [(0, 2, 0)]), (0, 0, 0)]
        return [f"[ {seconds:.6f}] {kind:04x} {code:04x} {value:08x}" for kind, code, value in rows]

    lines = report(1, (40, 100), (60, 100)) + report(1.04, (10, 100), (90, 100)) + report(1.08)
    (pinch,) = gestures_in(lines, "a")
    assert (pinch.kind, len(pinch.strokes), pinch.strokes[0][-1][0]) == (Kind.SCALE, 2, 80)


@quick
@given(st.randoms(use_true_random=False))
def test_a_garbled_log_gives_sound_gestures_or_a_reason(random):
    lines = getevent_log(on_screen(Kind.SCALE, "out"), on_screen(Kind.DOUBLE_TAP)).splitlines()
    for _ in range(random.randrange(12)):
        lines.insert(random.randrange(len(lines)), lines.pop(random.randrange(len(lines))))
    with suppress(ValueError):
        for gesture in gestures_in(lines, "a"):
            assert msgspec.convert(msgspec.to_builtins(gesture), RecordedGesture) == gesture
            assert_possible(gesture.fitted(VIEW, PHONE.screen), PHONE.screen)


def test_record_imports_a_log_as_windows_saves_it_and_the_library_takes_it(tmp_path):
    log = tmp_path / "touches.txt"
    text = getevent_log(on_screen(Kind.SCALE, "in"), on_screen(Kind.FLING, "up"))
    log.write_text(text, encoding="utf-8-sig", newline="\r\n")
    result = pinchpoint("record", "--log", log, out=tmp_path / "new/mine.json")
    assert result.code == 0
    assert "mine-1: scale, 2 strokes" in result.stdout
    library = Library(read_recordings(tmp_path / "new"))
    assert library.ordinary(Kind.FLING)[-1] == Gesture(Kind.FLING, "recorded mine-2")
    with pytest.raises(InputError, match="new file"):
        record(None, result.out, log=log)


def test_a_log_without_times_is_refused(tmp_path):
    (log := tmp_path / "log").write_text("EV_ABS ABS_MT_POSITION_X 000001a4\n")
    with pytest.raises(InputError, match="getevent -lt"):
        record(None, tmp_path / "out.json", log=log)
    assert not (tmp_path / "out.json").exists()


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"format": 2}, "upgrade Pinchpoint"),
        ({"format": 1}, "missing required field `gestures`"),
        ([[[0, 0, 0], [0, 1, 1]]], "times must rise"),
        ([[[0, 0, 0], [9, 7, 1]]], "<= 1"),
        ([[[0, 0, 0], [9, 1, 1]]] * 17, "16 fingers"),
    ],
)
def test_a_damaged_or_newer_recording_is_named(document, message, tmp_path):
    if isinstance(document, list):
        document = {"gestures": [{"name": "a", "kind": "click", "strokes": document}]}
    (tmp_path / "a.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        read_recordings(tmp_path)


STORE = struct.pack(">HIH4sI8xII", 1, 1, 4, b"tick", 1, 1, 3) + b"".join(
    struct.pack(">ffq", x, y, 0) for x, y in ((0, 50), (50, 100), (200, 0))
)


def test_an_apps_template_keeps_its_proportions_on_any_view():
    (tick,) = parse_store(STORE)
    (path,) = paths_of(tick.fitted(Rect(0, 0, 400, 1600), PHONE.screen))
    xs, ys = zip(*path, strict=True)
    assert (tick.name, max(xs) - min(xs), max(ys) - min(ys)) == ("tick", 280, 140)


@quick
@given(st.integers(0, len(STORE)), st.binary(max_size=6))
def test_a_damaged_store_gives_sound_templates_or_none(at, junk):
    for template in parse_store(STORE[:at] + junk + STORE[at + len(junk) :]):
        assert_possible(template.fitted(VIEW, PHONE.screen), PHONE.screen)

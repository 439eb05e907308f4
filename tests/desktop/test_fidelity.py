"""Parts of Android that Robolectric leaves out, or only records for a unit test."""

import io
import time

import pytest
from PIL import Image

from devtools.fixtures import fixture_apk
from devtools.samples import sample_apk
from pinchpoint.apk import open_app
from pinchpoint.coverage import weave_cached
from tests.support.live import live_app


def notes_after(phone, activity, *buttons):
    phone.launch(activity)
    for button in buttons:
        phone.touch(button)
    return phone.notes


def colour_of(phone, name):
    box = phone.view(name).bounds
    picture = Image.open(io.BytesIO(phone.run(phone.device.screenshot))).convert("RGB")
    return picture.getpixel((box.left_px + box.width // 2, box.top_px + box.height // 2))


@pytest.mark.parametrize(
    ("button", "notes"),
    [
        ("Implicit", ["registered"]),
        ("Explicit", ["declared"]),
        ("Ordered", ["declared:start", "registered:declared", "result:registered"]),
        ("Aborted", ["declared:start", "result:declared"]),
        ("Battery", ["100"]),
        ("Twice", ["spent", "declared"]),
    ],
)
def test_broadcasts_reach_the_receivers_that_they_would_on_a_phone(phone, button, notes):
    assert notes_after(phone, ".Messages", button) == notes


@pytest.mark.parametrize(
    ("button", "notes"),
    [
        ("Browse", ["below", "stopped", "top"]),
        ("Ask", ["below", "stopped", "result", "top"]),
        ("Permit", ["below", "top"]),
        ("Insist", ["below", "stopped", "top"]),
    ],
)
def test_another_app_covers_this_one_and_a_dialog_does_not(phone, button, notes):
    assert notes_after(phone, ".Visits", button) == ["top", *notes]


def test_a_pending_intent_starts_its_activity(phone):
    notes_after(phone, ".Messages", "Open")
    assert phone.activity == ".Timing"


def test_an_alarm_waits_for_its_time(phone):
    assert notes_after(phone, ".Messages", "Alarm") == []
    phone.touch("Wait")
    phone.touch("Wait")
    assert phone.notes == ["declared"]


@pytest.mark.parametrize(
    ("buttons", "notes"),
    [
        (["Pick"], ["1280x960"]),
        (["Pick archive"], ["canceled"]),
        (["Photo"], ["1280x960"]),
        (["Play"], ["playing:true"]),
        (["Wallpaper"], ["true"]),
        (["Search"], [".Content"]),
    ],
    ids=" ".join,
)
def test_the_rest_of_the_phone_answers(phone, buttons, notes):
    assert notes_after(phone, ".Content", *buttons) == notes


@pytest.mark.parametrize(
    ("button", "notes"),
    [
        ("Runtime", ["2.1.0", "Dalvik/2.1.0", "unset"]),
        ("Volume", ["1", "mounted", "true", "true"]),
        ("Folders", [f"/Android/{kind}/example.phone" for kind in ("obb", "media", "data")]),
        ("Task", [".Facts", ".Facts"]),
        ("Memory", ["192", "true", "512", "1"]),
        ("Home", ["com.android.launcher3"]),
        ("Process", ["true", "example.phone", "desktop", "100"]),
        ("Display", ["60.0", "128", "10"]),
        ("Package", ["com.android.shell", "true", "true"]),
        ("Media", ["1", "true"]),
        ("Consent", ["allowed"]),
        ("Online", ["false"]),
        ("Link", ["MOBILE"]),
    ],
)
def test_what_apps_read_without_checking_is_there(phone, button, notes):
    assert notes_after(phone, ".Facts", button) == notes


def test_a_phones_usual_paths_lead_to_storage_that_each_start_clears(phone):
    for _ in range(2):
        assert notes_after(phone, ".Facts", "Paths") == ["true"] * 6


def test_nothing_can_be_written_where_no_size_limit_holds(phone):
    assert notes_after(phone, ".Facts", "Outside") == ["false"] * 3


def test_a_signed_app_reads_its_certificate():
    signed = weave_cached(open_app(fixture_apk("phone")), probes=False, hooks=False, signed=True)
    with live_app(signed.apks[0]) as phone:
        assert notes_after(phone, ".Facts", "Signer") == ["X.509", "true"]


def test_a_game_loop_draws_on_its_surface_until_it_is_taken_away(phone):
    assert notes_after(phone, ".Surfaces", "Surface") == ["created", "changed:300"]
    assert colour_of(phone, "SurfaceView") == (255, 0, 0)
    phone.press("leave")
    assert phone.notes[2:] == ["destroyed", "created", "changed:300"]


def test_a_texture_becomes_available_and_shows_its_canvas(phone):
    assert notes_after(phone, ".Surfaces", "Texture") == ["available:300"]
    assert colour_of(phone, "TextureView") == (0, 0, 255)


def test_a_web_view_loads_and_takes_its_place(phone):
    assert notes_after(phone, ".Surfaces", "Web", "WebView") == ["loaded"]
    assert phone.view("WebView").bounds.height == 300


def test_a_gl_view_takes_touches(phone):
    assert notes_after(phone, ".Surfaces", "GL", "GLSurfaceView") == ["clicked"]


@pytest.mark.parametrize(
    ("finger", "speed"), [("Steady", "2000"), ("Speeding", "4000"), ("Resting", "0"), ("Late", "0")]
)
def test_velocity_is_the_fingers_at_the_lift(phone, finger, speed):
    assert notes_after(phone, ".Timing", finger) == [speed]


def test_a_thread_sleeps_on_the_virtual_clock(phone):
    assert notes_after(phone, ".Timing", "Nap") == ["slept:500"]


def test_a_task_that_outlives_its_process_is_no_crash_of_the_next(phone):
    notes_after(phone, ".Timing", "Linger")
    assert phone.launch(".Timing").failure is None
    time.sleep(1)
    assert phone.touch("Nap").failure is None


def test_a_worker_that_ends_with_its_process_is_not_replaced(phone):
    notes_after(phone, ".Timing", "Revive")
    log = (*phone.launch(".Timing").log, *phone.touch("Nap").log)
    assert "Revive" not in [each.tag for each in log]


def test_a_thread_that_waits_for_garbage_neither_spins_nor_costs_a_jvm(phone):
    notes_after(phone, ".Timing", "Sweep")
    jvm = phone.device.jvm
    assert "Sweep" not in [each.tag for each in phone.launch(".Timing").log]
    assert phone.device.jvm is jvm


@pytest.mark.parametrize(
    "sample",
    [
        pytest.param("text-styling", id="waits for a downloadable font"),
        pytest.param("a2dp", id="makes a PendingIntent as only old targets may"),
    ],
)
def test_a_real_app_starts(sample):
    with live_app(sample_apk(sample)) as app:
        outcome = app.launch()
        assert outcome.failure is None
        assert outcome.screen.windows

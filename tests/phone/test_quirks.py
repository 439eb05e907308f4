"""What Android and its makers do beyond the plain case, each as its source has it."""

import json
from unittest import mock

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.commands.coverage import pull_coverage
from pinchpoint.devices.adb import deaths, probe_files
from pinchpoint.errors import DeviceError
from pinchpoint.oracles import signature_of
from pinchpoint.oracles.deaths import Crash
from tests.phone.adb_server import SERIAL, Failed
from tests.phone.simulated import simulated_phone
from tests.support.live import live_device

APP = "example.awkward"
ROTATION = "system", "user_rotation"
CONFIRMED = "secure", "immersive_mode_confirmations"


@pytest.fixture(scope="module")
def phone():
    with simulated_phone() as simulated:
        yield simulated


def opened(phone, **options):
    found = phone.state
    with live_device(fixture_apk("awkward"), device=SERIAL, **options) as live:
        yield live
    assert phone.state == found


def where_a_panned_touch_lands(phone):
    return json.loads(phone.runtime.say("system", "pan"))["y"]


class TestWithoutAnAgent:
    @pytest.fixture(scope="class")
    @classmethod
    def app(cls, phone):
        yield from opened(phone, hooks="off")

    def test_an_old_app_gets_past_the_systems_notice_and_review_at_each_start(self, app, phone):
        for _ in range(2):
            app.launch()
            assert app.view("Sync") and (phone.notice, phone.cover) == (None, None)

    def test_the_notice_of_a_full_screen_will_be_shown_to_the_owner_again(self, app, phone):
        def confirm():
            phone.notice, phone.settings[CONFIRMED] = None, "confirmed"
            phone.server.replies.pop(0)

        app.launch()
        phone.notice = "ImmersiveModeConfirmation"
        phone.server.on("input tap 650 930", confirm)
        assert app.press("menu").screen.windows and CONFIRMED in phone.settings

    def test_an_offline_crash_is_seen_and_confirmed_though_the_log_has_no_stack(self, app, phone):
        app.launch()
        whole = app.touch("Sync").failure
        assert signature_of(whole).frames == (f"{APP}.Main.sync",)
        phone.filed_crashes.clear()
        with (
            mock.patch.object(phone, "files_crashes", False),
            mock.patch.object(deaths, "_CRASH_WAIT_S", 0),
        ):
            app.launch()
            bare = app.touch("Sync").failure
        assert bare.causes[0].frames == ()
        assert Crash().recurs(signature_of(whole), Crash().fault_of(bare))

    def test_the_phone_is_turned_back_under_an_activity_that_does_not_turn(self, app, phone):
        with mock.patch.object(phone, "keeps_upright", True):
            app.launch()
            held = []
            for act in (*[lambda: app.press("rotate")] * 3, app.launch):
                act()
                held.append(phone.settings[ROTATION])
        assert held == ["1", "0", "1", "0"]

    def test_the_keyboard_takes_neither_touches_nor_back(self, app, phone):
        app.launch()
        phone.shows_keyboard = True
        assert app.touch("EditText").screen.windows and not phone.shows_keyboard
        phone.shows_keyboard = True
        assert not app.press("back").screen.windows

    def test_a_touch_through_the_window_is_panned_once(self, app, phone):
        app.launch()
        assert where_a_panned_touch_lands(phone) == 800


class TestWithTheAgent:
    @pytest.fixture(scope="class")
    @classmethod
    def app(cls, phone):
        yield from opened(phone)

    def test_it_is_found_in_a_process_of_any_name_and_kept_from_freezing(self, app, phone):
        app.launch()
        assert "am unfreeze --sticky example.shared.ui" in phone.server.commands
        assert app.touch("Sync").hits

    def test_it_closes_the_keyboard_without_back(self, app, phone):
        app.launch()
        phone.server.commands.clear()
        phone.shows_keyboard = True
        app.touch("EditText")
        assert not phone.shows_keyboard and "input keyevent 4" not in phone.server.commands

    def test_a_touch_past_the_window_is_panned_once(self, app, phone):
        app.launch()
        assert where_a_panned_touch_lands(phone) == 800

    @pytest.mark.parametrize(("api_level", "rooted"), [("35", False), ("33", True)])
    def test_coverage_is_pulled_from_a_frozen_app(self, app, phone, tmp_path, api_level, rooted):
        app.launch()
        with (
            mock.patch.dict(phone.properties, {"ro.build.version.sdk": api_level}),
            mock.patch.multiple(phone, is_frozen=True, rooted=rooted),
            mock.patch.object(probe_files, "_GREETING_S", 0.5 if rooted else 60),
        ):
            pulled = pull_coverage(APP, app.probes.woven.probe_map, tmp_path / "out", device=SERIAL)
        assert pulled.summary()["method"]["covered"] > 0


def test_an_install_that_ends_with_a_warning_has_succeeded(phone):
    with mock.patch.object(phone.packages, "warning", "Error occurred during dexopt"):
        for _ in opened(phone, hooks="off"):
            assert APP in phone.packages.installed


def test_a_phone_that_denies_the_shell_runs_the_app_and_names_its_switches(caplog):
    def deny(permission):
        def reply():
            thrown = f"java.lang.SecurityException: requires android.permission.{permission}"
            raise Failed(f"\nException occurred while executing 'it':\n{thrown}\n\tat a.B.c\n", 255)

        return reply

    with simulated_phone() as phone:
        phone.server.on("settings (?:put|delete) .*", deny("WRITE_SECURE_SETTINGS"))
        phone.server.on("input .*", deny("INJECT_EVENTS"))
        phone.server.on("pm install-create -t -g .*", deny("INSTALL_GRANT_RUNTIME_PERMISSIONS"))
        with live_device(fixture_apk("lab"), device=SERIAL) as lab:
            lab.launch()
            assert lab.touch("Count").hits
            assert "font" not in lab.run(lab.device.describe).abilities
            with pytest.raises(DeviceError, match=r"INJECT_EVENTS; .*\(Security settings\)"):
                lab.press("back")
    assert "WRITE_SECURE_SETTINGS" in caplog.text and "Disable permission monitoring" in caplog.text
    assert "not as it was found" not in caplog.text

"""An app that the phone's user has, on a phone without root: nothing of ours may enter it."""

import json
from contextlib import contextmanager
from functools import partial
from unittest import mock

import pytest

from devtools.fixtures import fixture_apk, split_off
from devtools.repack import repack
from pinchpoint.commands.explore import explore
from pinchpoint.devices import Input
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.gestures import Gesture, timeline_for
from pinchpoint.gestures.kinds import Kind
from pinchpoint.oracles import stack_text
from pinchpoint.provisioning import provider_for
from tests.phone.adb_server import SERIAL, Failed
from tests.phone.simulated import signed, simulated_phone
from tests.support.cli import pinchpoint
from tests.support.gestures import PHONE, getevent_log
from tests.support.live import live_device

LAB = "example.lab"
CAMERA = "android.permission.CAMERA"


@pytest.fixture(scope="module")
def phone():
    with simulated_phone() as simulated:
        yield simulated


@pytest.fixture(autouse=True)
def users_app(phone):
    installed = phone.packages.installed.get(LAB) or phone.install(signed(fixture_apk("lab")))
    installed.data.add("login")
    installed.permissions[CAMERA] = False
    installed.exported |= {f"{LAB}.{name}" for name in ("Detectors", "Fingers", "Faults")}
    return installed


@contextmanager
def with_its_data(app, **options):
    """As `watch` and `record` open it, which neither clear the app nor need it running."""
    with (
        mock.patch("tests.support.live.provider_for", partial(provider_for, sends_input=False)),
        live_device(app, device=SERIAL, **options) as live,
    ):
        yield live


@pytest.fixture
def lab(phone):
    found = phone.state
    with with_its_data(LAB) as live:
        yield live
    assert phone.state == found


def test_several_fingers_reach_a_view_that_is_known_by_its_real_class(lab):
    assert lab.run(lab.device.describe).hooks == "off"
    lab.launch(".Fingers")
    assert lab.touch("Fingers$Pad", "multi_touch", "twist").hits == ()
    assert lab.notes == ["DOWN", "POINTER_DOWN(1)", "POINTER_UP(1)", "UP", "caught"]
    lab.launch(".Detectors")
    lab.touch("custom", "fling", "up")
    assert lab.notes == ["scroll:up", "fling:up"]


def test_another_apps_window_is_closed_and_changes_are_undone(lab, phone, users_app):
    lab.launch()
    phone.cover = "com.example.mail/.Compose"
    assert lab.press("rotate").screen.width_px == 1784
    assert phone.cover is None
    lab.run(lab.device.send, Input("grant", name=CAMERA))
    assert users_app.permissions[CAMERA]
    with pytest.raises(DeviceError, match="not exported"):
        lab.launch(".Shapes")
    with pytest.raises(InputError, match="not an enabled activity"):
        lab.launch(".Nothing")


def answer_to_a_permission_dialog(lab, phone):
    def dump_dialog(path):
        allow = '<node resource-id="p:id/permission_allow_button" bounds="[10,20][30,60]"/>'
        deny = '<node resource-id="p:id/permission_deny_button" bounds="[10,60][30,100]"/>'
        dialog = f'<hierarchy><node bounds="[0,9][99,199]">{allow}{deny}</node></hierarchy>'
        phone.server.files[path] = dialog.encode()
        return f"UI hierchary dumped to: {path}\n"

    asking = "com.android.permissioncontroller/.permission.ui.GrantPermissionsActivity"
    phone.server.on("input tap 20 [48]0", lambda: setattr(phone, "cover", None))
    phone.server.on(
        r"uiautomator dump (\S+)", lambda p: (dump_dialog if phone.cover else phone.dump)(p)
    )
    phone.cover = asking
    phone.server.commands.clear()
    assert lab.press("menu").screen.windows
    del phone.server.replies[:2]
    (answer,) = [line for line in phone.server.commands if line.startswith("input")][1:]
    return {"input keyevent 4": "back", "input tap 20 40": "allow", "input tap 20 80": "deny"}[
        answer
    ]


def test_a_permission_is_neither_allowed_nor_refused_for_the_phones_owner(lab, phone):
    lab.launch()
    assert answer_to_a_permission_dialog(lab, phone) == "back"
    with pytest.raises(InputError, match="use the desktop device"):
        lab.run(lab.device.send, Input("refuse"))


def test_an_app_that_may_be_reset_is_allowed_permissions_until_they_are_refused(phone, users_app):
    users_app.permissions[CAMERA] = True
    with with_its_data(LAB, hooks="off", reset_app=True) as lab:
        lab.launch()
        assert lab.run(lab.device.send, Input("refuse")).screen.windows
        assert not users_app.permissions[CAMERA]
        assert answer_to_a_permission_dialog(lab, phone) == "deny"
        lab.launch()
        assert users_app.permissions[CAMERA]
        users_app.data.add("draft")
        lab.run(lab.device.send, Input("clear_data", name=lab.app.launcher))
        assert (users_app.data, users_app.permissions[CAMERA]) == (set(), False)
        assert answer_to_a_permission_dialog(lab, phone) == "allow"


def test_a_crash_and_a_hang_are_read_from_the_systems_records(lab):
    lab.launch(".Faults")
    hang = lab.touch("Hang").failure
    assert hang.kind == "anr"
    assert "example.lab.Faults.hang" in stack_text(hang)
    lab.launch(".Faults")
    crash = lab.touch("Throw").failure
    assert [cause.message for cause in crash.causes] == ["outer", "inner"]
    assert "example.lab.Faults.fail(Faults.java:" in stack_text(crash)


def test_the_users_copy_is_replaced_only_on_request_and_then_put_back(phone, users_app, tmp_path):
    other_build = repack(fixture_apk("lab"), tmp_path / "lab.apk", {"assets/newer": b""})
    with pytest.raises(InputError, match="another build"), with_its_data(other_build):
        pass
    with (
        pytest.raises(InputError, match="a woven copy would"),
        with_its_data(LAB, hooks="woven"),
    ):
        pass
    assert users_app.data == {"login"}

    def refuse_once(session):
        phone.server.replies.pop(0)
        raise Failed("Failure [INSTALL_FAILED_NO_MATCHING_ABIS: Failed to extract]\n")

    phone.server.on(r"pm install-commit (\d+)", refuse_once)
    refused = live_device(other_build, device=SERIAL, hooks="off", reset_app=True)
    with pytest.raises(InputError, match="a build for this phone's processor"), refused:
        pass
    assert phone.packages[LAB].app.sha256 == users_app.app.sha256


def test_splits_are_installed_together(phone, tmp_path):
    apks = signed(split_off(fixture_apk("phone"), "de", tmp_path))
    with live_device(apks[0].parent, device=SERIAL, hooks="off"):
        assert len(phone.packages["example.phone"].paths) == 2
    assert "example.phone" not in phone.packages.installed


def test_a_gadget_that_fails_leaves_no_debug_mark(phone, users_app, tmp_path):
    def mark_and_fail(_, package, gadget):
        phone.settings |= {("global", "debug_app"): package, ("global", "wait_for_debugger"): "1"}
        raise DeviceError("Frida failed")

    gadget = tmp_path / "gadget.so"
    gadget.write_bytes(b"\x7fELF".ljust(18, b"\0") + b">\0")
    options = {"gadget": str(gadget), "probes": False}
    with pytest.raises(InputError, match="debuggable"), with_its_data(LAB, **options):
        pass

    found = phone.state
    phone.server.on("am clear-debug-app", "")
    phone.server.on(f"run-as {LAB} rm -f gadget.so gadget.config", "")
    spawn = mock.patch("pinchpoint.devices.frida_session.FridaPhone.spawn", mark_and_fail)
    debuggable = mock.patch.object(users_app, "debuggable", True)
    with spawn, debuggable, with_its_data(LAB, **options) as live:
        assert live.run(live.device.describe).hooks == "off"
    assert "am clear-debug-app" in phone.server.commands
    assert phone.state == found


@pytest.mark.parametrize("state", ["offline", "unauthorized"])
def test_a_phone_that_cannot_be_used_gives_a_readable_folder(phone, tmp_path, state):
    with mock.patch.object(phone.server, "state", state):
        summary = explore(fixture_apk("lab"), tmp_path / "run", device=SERIAL)
    assert state in summary["error"]
    assert json.loads((tmp_path / "run/summary.json").read_text())["stop_reason"] == "error"


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"device": "desktop", "attach": True}, "--attach is only for a phone"),
        ({"sandbox": False}, "--no-sandbox is only for the desktop"),
        ({"device": "other"}, "there is no device other"),
        ({"attach": True, "reset_app": True}, "--reset-app restarts the app"),
        ({"hooks": "off", "trace": ["example"]}, "--trace needs Frida"),
        ({"trace": ["example.nothing"]}, "no method matches"),
        ({"frida_server": __file__}, "is not a program for Android"),
    ],
)
def test_options_that_cannot_work_are_refused_before_anything_is_made(tmp_path, options, complaint):
    with pytest.raises(InputError, match=complaint):
        explore(fixture_apk("lab"), tmp_path / "run", **{"device": SERIAL} | options)
    assert not (tmp_path / "run").exists()


def test_devices_are_listed_with_their_problems(phone):
    assert "test-phone   Test Phone, API 35, x86_64" in pinchpoint("devices").stdout
    with mock.patch.object(phone.server, "state", "unauthorized"):
        desktop, listed = json.loads(pinchpoint("devices", "--json").stdout)["devices"]
    assert (desktop["name"], desktop["problem"]) == ("desktop", None)
    assert "accept the prompt" in listed["problem"]


def test_record_opens_the_app_and_keeps_what_a_person_does(phone, tmp_path):
    pinch = timeline_for(Gesture(Kind.SCALE, "out"), PHONE.screen, PHONE, 1)
    _, panel, x_range, y_range, *events = getevent_log(pinch).splitlines(keepends=True)
    phone.server.on("getevent -lp", panel + x_range + y_range)
    phone.server.on("getevent -lt", lambda: ["".join(events), None])
    found = phone.state
    done = pinchpoint("record", LAB, "--device", SERIAL, "--time", 1, out=tmp_path / "mine.json")
    assert done.code == 0, done.stderr
    recording = json.loads(done.out.read_text())
    assert (recording["package"], [each["kind"] for each in recording["gestures"]]) == (
        LAB,
        ["scale"],
    )
    assert phone.state == found

"""The ends of a process that leave nothing in the crash log."""

import subprocess
from unittest import mock

import pytest

from devtools import ROOT
from devtools.compiling import compile_jar
from devtools.fixtures import fixture_apk
from pinchpoint.devices import Failure, StackFrame, Thrown
from pinchpoint.errors import DeviceError
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.jdk import class_path, jdk_tool
from tests.phone import dumps
from tests.phone.adb_server import SERIAL
from tests.phone.simulated import EXIT_SELF, SIGNALED, signed, simulated_phone
from tests.support.live import live_device

LAB = "example.lab"
KILLS_ITSELF = "Process", "Sending signal. PID: {pid} SIG: 9"
FINISHED = "wm_finish_activity", f"7,12,{LAB}/.Home,app-request"


@pytest.fixture(scope="module")
def phone():
    with simulated_phone() as simulated:
        yield simulated


def exits_with_an_error(phone):
    phone.say(LAB, "System.exit called, status: 10")
    phone.die(EXIT_SELF, 10)


def exits_from_native_code(phone):
    phone.die(EXIT_SELF, 0)


def is_killed(phone):
    phone.die(SIGNALED, 9)


def kills_itself(phone):
    phone.say(*KILLS_ITSELF)
    is_killed(phone)


def kills_itself_on_a_worker(phone):
    phone.say(*KILLS_ITSELF, on_main_thread=False)
    is_killed(phone)


def finishes_first(phone):
    phone.note(*FINISHED)
    kills_itself_on_a_worker(phone)


def dies_on_the_next_screen(phone):
    phone.note(*FINISHED)
    phone.note("wm_set_resumed_activity", f"{LAB}/.Faults,resumeTopActivity")
    is_killed(phone)


def is_finished_by_the_system(phone):
    is_killed(phone)
    phone.note("wm_finish_activity", f"7,12,{LAB}/.Home,proc died without state saved")


def ending(outcome):
    assert (outcome.failure, outcome.screen.windows) == (None, ())
    return outcome.exit.status, outcome.exit.orderly


class TestWithoutAnAgent:
    @pytest.fixture(scope="class")
    @classmethod
    def lab(cls, phone):
        with live_device(signed(fixture_apk("lab"))[0], device=SERIAL, hooks="off") as live:
            yield live

    @pytest.mark.parametrize(
        ("death", "expected"),
        [
            (exits_with_an_error, (10, False)),
            (exits_from_native_code, (0, True)),
            (is_killed, (None, False)),
            (kills_itself, (None, True)),
            (kills_itself_on_a_worker, (None, False)),
            (finishes_first, (None, True)),
            (dies_on_the_next_screen, (None, False)),
            (is_finished_by_the_system, (None, False)),
        ],
    )
    def test_an_end_on_back_is_told_once(self, lab, phone, death, expected):
        assert lab.launch().exit is None
        phone.server.on("input keyevent 4", lambda: death(phone))
        try:
            assert ending(lab.press("back")) == expected
        finally:
            phone.server.replies.pop(0)
        assert lab.run(lab.device.observe).exit is None

    def test_an_app_that_kills_itself_unasked_has_not_quit(self, lab, phone):
        lab.launch()
        kills_itself(phone)
        assert ending(lab.run(lab.device.observe)) == (None, False)

    def test_a_phone_without_exit_records_has_the_log(self, lab, phone):
        lab.launch()
        with mock.patch.object(lab.device._phone, "api_level", 29):
            exits_with_an_error(phone)
            assert ending(lab.run(lab.device.observe)) == (10, False)

    def test_a_want_of_memory_is_the_phones_fault(self, lab, phone):
        lab.launch()
        phone.die("3 (LOW_MEMORY)", 0)
        with pytest.raises(DeviceError, match="out of memory"):
            lab.run(lab.device.observe)


class TestWithTheAgent:
    @pytest.fixture(scope="class")
    @classmethod
    def lab(cls, phone):
        with live_device(fixture_apk("lab"), device=SERIAL) as live:
            yield live

    @pytest.mark.parametrize("touched", [False, True])
    def test_an_app_that_kills_itself_has_quit_only_after_a_touch(self, lab, phone, touched):
        lab.launch()
        if touched:
            phone.say("PinchpointTouch", "A finger lands or lifts")
        kills_itself(phone)
        assert ending(lab.run(lab.device.observe)) == (None, touched)

    def test_a_crash_that_a_reporter_hid_between_two_steps_is_read_from_the_log(self, lab, phone):
        frames = (StackFrame(f"{LAB}.Sync", "run", "Sync.java", 7),)
        crash = Failure("crash", "sync", (Thrown("java.lang.IllegalStateException", "x", frames),))
        lab.launch()
        phone.say("PinchpointCrash", *dumps.java_crash(crash, LAB, "{pid}"), on_main_thread=False)
        phone.say(LAB, "System.exit called, status: 0", on_main_thread=False)
        phone.die(EXIT_SELF, 0)
        outcome = lab.run(lab.device.observe)
        assert (outcome.failure, outcome.exit) == (crash, None)


@pytest.fixture(scope="module")
def crashing_program(tmp_path_factory):
    jar = tmp_path_factory.mktemp("crashes") / "crashes.jar"
    compile_jar([ROOT / "tests/phone/tools/CheckCrashes.java"], [built("core.jar")], 17, jar)
    path = class_path([jar, built("core.jar")])
    return [jdk_tool("java"), "-cp", path, "pinchpoint.core.CheckCrashes"]


@pytest.mark.parametrize(
    ("way", "handlers"),
    [
        ("thread", ["reporter"]),
        ("executor", ["reporter"]),
        ("main-at-once", ["reporter"]),
        ("handed-to-default", ["reporter"]),
        ("handed-to-thread", ["reporter"]),
        ("chaining", ["reporter", "system"]),
        ("installed-twice", ["reporter", "system"]),
    ],
)
def test_the_agent_hears_once_and_before_the_apps_handlers(crashing_program, way, handlers):
    done = subprocess.run([*crashing_program, way], capture_output=True, text=True, timeout=120)
    assert done.stdout.split() == ["seen", *handlers], done.stderr

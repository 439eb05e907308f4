"""The phone's own Monkey: its log, in the forms that its source prints, over the adb protocol."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.devices import Input, Roll, StackFrame
from pinchpoint.errors import DeviceError
from pinchpoint.explore import Press, StepsSpent, Wait
from pinchpoint.monkey import SystemMonkey
from pinchpoint.monkey.log import Log
from pinchpoint.options import Options
from tests.phone.adb_server import SERIAL, adb_server
from tests.support.fake_device import TOUCH, FakeDevice, Notes, driver_for

START = """\
  bash arg: -p
:Monkey: seed=1 count=100
// Event percentages:
//   0: 15.0%
:Switch: #Intent;action=android.intent.action.MAIN;launchFlags=0x10200000;component=a.b/.Main;end
    // Allowing start of Intent { act=android.intent.action.MAIN cmp=a.b/.Main } in package a.b
Sleeping for 0 milliseconds
"""
TAP = """\
:Sending Touch (ACTION_DOWN): 0:(413.0,395.0)
:Sending Touch (ACTION_UP): 0:(420.77084,9.7E-4)
"""
ROLL = ":Sending Trackball (ACTION_MOVE): 0:(3.0,-1.0)\n"
OTHERS = f"""\
    // Allowing start of Intent {{ cmp=a.b/c.Viewer (has extras) }} in package a.b
:Sending Key (ACTION_DOWN): 82    // KEYCODE_MENU
:Sending Key (ACTION_UP): 82    // KEYCODE_MENU
Sleeping for 300 milliseconds
{ROLL * 10}:Sending Trackball (ACTION_DOWN): 0:(0.0,0.0)
:Sending Trackball (ACTION_UP): 0:(0.0,0.0)
:Sending Flip keyboardOpen=false
:Permission revoke android.permission.CAMERA to package a.b
:Sending rotation degree=1, persist=false
"""
CRASH = """\
:Sending Touch (ACTION_DOWN): 0:(10.0,10.0)
:Sending Touch (ACTION_POINTER_DOWN 1): 0:(11.0,11.0) 1:(500.0,500.0)
// CRASH: a.b:viewer (pid 77)
// Short Msg: java.lang.NullPointerException
:Sending Touch (ACTION_MOVE): 0:(12.0,12.0) 1:(490.0,490.0)
// Long Msg: java.lang.NullPointerException: no matrix
// Build Label: test/phone
// Build Changelist: 1
// Build Time: 1700000000000
// java.lang.RuntimeException: two
// lines
// \tat android.view.View.dispatchTouchEvent(View.java:15)
// Caused by: java.lang.NullPointerException: no matrix
// \tat a.b.Photo$1.onScale(Photo.java:22)
// \tat a.b.Photo.scale(Native Method)
// \t... 1 more
// \n** Monkey aborted due to error.
Events injected: 6
:Sending rotation degree=0, persist=false
** System appears to have crashed at event 6 of 100 using seed 1
"""
ANR = "// NOT RESPONDING: a.b (pid 7)\nANR in a.b (a.b/.Main)\nReason: Input dispatching timed out"
NATIVE = "// CRASH: a.b (pid 7)\n// Short Msg: Native crash\n// Long Msg: Native crash: Aborted"
LOCKED = {"accelerometer_rotation": "0", "user_rotation": "1"}


def read(text):
    log = Log("a.b", TOUCH.screen)
    return log, [step for line in text.split("\n") for step in log.read(line)] + log.unfinished()


def test_every_kind_of_event_becomes_a_step_that_can_be_replayed():
    log, (launch, tap, *others) = read(START + TAP + OTHERS)
    assert launch.action.input == Input("activity", name="a.b.Main")
    assert [(f.action, f.pointers[0].x_px, f.pointers[0].y_px) for f in tap.timeline.frames] == [
        *(("down", 413, 395), ("up", 420.8, 0))
    ]
    assert [getattr(step.action, "input", step.action) for step in others] == [
        *(Input("key", 82), Wait(300)),
        *(Input("trackball", rolls=(Roll(3, -1),) * 10), Input("trackball", click=True)),
        *(Input("revoke", name="android.permission.CAMERA"), Press("rotate"), Press("rotate")),
    ]
    assert (log.events, log.activity, log.failure) == (20, "c.Viewer", None)


def test_a_crash_is_read_through_other_output_and_its_stroke_is_completed():
    log, (pinch,) = read(CRASH)
    outer, root = log.failure.causes
    assert (outer.exception, root.message) == ("java.lang.RuntimeException", "no matrix")
    assert root.frames == (
        StackFrame("a.b.Photo$1", "onScale", "Photo.java", 22),
        StackFrame("a.b.Photo", "scale"),
        StackFrame("android.view.View", "dispatchTouchEvent", "View.java", 15),
    )
    assert [(frame.action, frame.pointer_id) for frame in pinch.timeline.frames] == [
        *(("down", 0), ("down", 1), ("move", 0), ("up", 1), ("up", 0))
    ]


def test_hangs_and_native_crashes_are_told_apart_and_other_apps_are_not_blamed():
    hang, native = read(ANR)[0].failure, read(NATIVE)[0].failure
    assert (hang.kind, hang.causes[0].message) == ("anr", "Input dispatching timed out")
    assert (native.kind, native.causes[0].message) == ("native", "Native crash: Aborted")
    assert read(CRASH.replace("a.b:viewer", "a.bc"))[0].failure is None


LINES = st.sampled_from(f"{START}{TAP}{OTHERS}{CRASH}{ANR}\n{NATIVE}".split("\n"))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(LINES, st.integers(0, 200), st.text(max_size=2)), max_size=40))
def test_a_garbled_log_gives_only_whole_strokes(lines):
    log, steps = read("\n".join(line[:cut] + junk * (cut < 50) for line, cut, junk in lines))
    for frames in (step.timeline.frames for step in steps if step.timeline):
        assert (frames[0].action, frames[-1].action) == ("down", "up")
    assert log.failure is None or log.failure.causes


async def walk(server, *logs, **chosen):
    def monkey_runs():
        # As it ends, it releases the rotation lock.
        server.settings |= {"accelerometer_rotation": "1", "user_rotation": "0"}
        return ["4242\n", *next(answers)]

    answers = iter(logs)
    server.settings = dict(LOCKED)
    server.on("getprop ro.build.version.sdk", "35")
    server.on(r"settings get system (\w+)", server.settings.get)
    server.on(r"settings put system (\w+) (\d)", server.settings.__setitem__)
    server.on(r"echo \$\$; exec monkey .* 2>&1", monkey_runs)
    options = Options(strategy="system-monkey", device=SERIAL).overridden(chosen)
    device, notes = FakeDevice({"home": {}}), Notes()
    driver = driver_for(device, [notes], "system-monkey", options.budget.max_steps)
    monkey = SystemMonkey(options, "a.b", lambda: False)
    with suppress(StepsSpent):
        await monkey.walk(driver)
    assert server.settings == LOCKED
    return device, notes, monkey.summary()


async def test_after_a_crash_the_app_and_monkey_start_again_for_the_rest_of_the_count():
    with adb_server() as server:
        logs = [START, TAP, CRASH], [START, TAP, "Events injected: 94\n"]
        device, notes, summary = await walk(server, *logs, count=100, seed=5, pct_touch=20)
    first, second = (line.split() for line in summary["commands"])
    assert first[:5] + first[-3:] == ["monkey", "-p", "a.b", "-s", "5", "--pct-touch", "20", "100"]
    assert (second[4], second[-1]) == ("6", "94")
    assert (summary["implementation"], summary["events"]) == ("system", 100)
    ((failure, history),) = notes.failures
    assert failure.causes[-1].exception == "java.lang.NullPointerException"
    assert [step.performed.activity for step in history] == ["home"] * 2 + ["a.b.Main"] * 2
    assert set(device.log) == {"launch", "wait"}, "no event is sent a second time"
    assert device.launches == 2


async def test_monkey_is_ended_when_the_budget_is():
    with adb_server() as server:
        server.on("kill 4242", "")
        _, notes, _ = await walk(server, [START, TAP * 9, None], max_steps=3)
    assert len(notes.steps) == 3 and "kill 4242" in server.commands


async def test_a_phone_without_system_keys_is_asked_again_without_them():
    refusal = ["** SYS_KEYS has no physical keys but with factor 2.0%.\n"]
    with adb_server() as server:
        *_, summary = await walk(server, refusal, [START, "Events injected: 9\n"], count=9)
        assert "--pct-syskeys 0" in summary["commands"][1]
        with pytest.raises(DeviceError, match="No activities found"):
            await walk(server, ["** No activities found to run, monkey aborted.\n"])

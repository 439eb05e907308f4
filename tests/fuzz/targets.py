"""Each parser that we wrote, with sound input to start from. Other input may be refused."""

import tempfile
from collections.abc import Callable
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from devtools.fixtures import fixture_apk
from devtools.repack import member, repack, with_checksum
from pinchpoint.analysis import analyze_app, gesture_methods
from pinchpoint.apk import open_app
from pinchpoint.config import load_config
from pinchpoint.devices.adb.crash_log import deaths_in, hang_with_stack
from pinchpoint.devices.adb.focus import read_focus
from pinchpoint.devices.adb.view_classes import with_real_classes
from pinchpoint.devices.adb.view_dump import read_dump
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.findings import steps_in_words
from pinchpoint.gestures import Gesture, Rect, refit, timeline_for
from pinchpoint.gestures.editing import check_possible
from pinchpoint.gestures.getevent import gestures_in
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.recordings import Recording, read_recordings
from pinchpoint.gestures.templates import parse_store
from pinchpoint.monkey.log import Log
from pinchpoint.oracles import signature_of, stack_text
from pinchpoint.runs import read_replay
from pinchpoint.study.plan import Adjustments, load_plan
from tests.gestures.test_recordings import STORE
from tests.monkey.test_system_monkey import ANR, CRASH, OTHERS, START, TAP
from tests.phone import dumps
from tests.phone.test_records import ACTIVITY, TOMBSTONE, XML
from tests.support.gestures import PHONE, getevent_log
from tests.support.streams import assert_possible

VIEW = Rect(100, 200, 400, 500)
RELEASED = Path(__file__).parents[1] / "released"
CONFIG = """strategy = "guided"\ntime = "90s"\nscreen = "720x1280@320"\navoid_views = ["pay"]
[[override]]\nid = "R.id.photo"\nadd = ["scale"]
[[setup]]\ntype = "user"\ntext = "a"\n[[setup]]\nwait = "2s"\n"""
PLAN = """apps = ["a.apk"]\nstrategies = ["dfs"]\nseeds = [1, 2]\nmax_steps = 5
[[configuration]]\nname = "taps"\nstrategy = "monkey"\npct_touch = 80\nplateau = "1m"
[[compare]]\nconfiguration = "taps"\nbaseline = "dfs"\nmeasure = "method"\n"""


class Target(NamedTuple):
    feed: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]

    def feed_or_refuse(self, data):
        with suppress(InputError, DeviceError):
            self.feed(data)


@contextmanager
def file_of(data, name="input"):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(data)
        yield Path(folder, name)


def text_of(data):
    return data.decode(errors="replace")


def can_be_played(gestures):
    for each in gestures:
        assert_possible(each.fitted(VIEW, PHONE.screen), PHONE.screen)


def can_be_reported(failure):
    assert signature_of(failure).id
    stack_text(failure).encode()


def pinch_log():
    lines = getevent_log(timeline_for(Gesture(Kind.SCALE, "in"), VIEW, PHONE, 1)).splitlines()
    return "\n".join(lines[:24] + lines[-10:])


def getevent(data):
    try:
        gestures = gestures_in(text_of(data).splitlines(), "a")
    except ValueError:
        return
    stored = msgspec.json.encode(Recording(gestures=tuple(gestures)))
    can_be_played(msgspec.json.decode(stored, type=Recording).gestures)


def recording(data):
    with file_of(data) as file:
        can_be_played(read_recordings(file))


def replay(data):
    with file_of(data) as file:
        read = read_replay(file)
        steps_in_words(read)
        for step in read.steps:
            if step.timeline is not None:
                moved = refit(step.timeline, [(step.bounds, VIEW)], PHONE.screen)
                # Monkey's fingers shift as they lift, so a replay's may too.
                check_possible(moved)
                assert all(PHONE.screen.contains(p.point) for f in moved.frames for p in f.pointers)


def config(data):
    with file_of(data) as file:
        load_config(file).to_json()


def plan(data):
    with file_of(data) as file:
        file.with_name("a.apk").touch()
        load_plan(file, Adjustments(scale=0.5))


def crash_log(data):
    for death in deaths_in(text_of(data)):
        can_be_reported(death.failure)
    if hang := hang_with_stack(text_of(data), 7):
        can_be_reported(hang)


def crash_logs():
    java = ["FATAL EXCEPTION: main", "Process: a.b, PID: 7", *CRASH.replace("// ", "").split("\n")]
    return [
        dumps.log_lines(1, 900, "F", "DEBUG", TOMBSTONE).encode(),
        dumps.log_lines(1, 7, "E", "AndroidRuntime", java[:2] + java[11:18]).encode(),
        b'----- pid 7 at 1 -----\n"main" prio=5\n  at a.B.c(B.java:3)\n\n',
    ]


def screen_dumps(data):
    xml, _, rest = data.partition(b"\0")
    screen = read_dump(xml, read_focus(text_of(rest))).screen
    widgets_of(with_real_classes(screen, text_of(rest)))


def monkey_log(data):
    log = Log("a.b", PHONE.screen)
    steps = [step for line in text_of(data).splitlines() for step in log.read(line)]
    for step in steps + log.unfinished():
        str(step.action).encode()
    if log.failure is not None:
        can_be_reported(log.failure)


@cache
def small_app():
    return fixture_apk("pinch_crash")


def dex(data):
    with file_of(b"") as file:
        repack(small_app(), file, {"classes.dex": with_checksum(data)})
        app = open_app(file)
        analyze_app(app).to_json()
        gesture_methods(app)


def recording_of_a_pinch():
    gestures = tuple(gestures_in(pinch_log().splitlines(), "a"))
    return msgspec.json.encode(Recording(gestures=gestures))


def screen_dump():
    return XML + b"\0" + (dumps.window_focus("a.b/.Main", "a.b/a.b.Main") + ACTIVITY).encode()


TARGETS = {
    "dex": Target(dex, lambda: [member(small_app(), "classes.dex")]),
    "getevent": Target(getevent, lambda: [pinch_log().encode()]),
    "gesture_store": Target(lambda data: can_be_played(parse_store(data)), lambda: [STORE]),
    "recording": Target(recording, lambda: [recording_of_a_pinch()]),
    "replay": Target(replay, lambda: [f.read_bytes() for f in RELEASED.rglob("replay.json")]),
    "config": Target(config, lambda: [CONFIG.encode()]),
    "plan": Target(plan, lambda: [PLAN.encode()]),
    "crash_log": Target(crash_log, crash_logs),
    "screen_dumps": Target(screen_dumps, lambda: [screen_dump()]),
    "monkey_log": Target(
        monkey_log, lambda: [(START + TAP + OTHERS + end).encode() for end in (CRASH, ANR)]
    ),
}

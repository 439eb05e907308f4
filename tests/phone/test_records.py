"""Reading what Android prints. The samples follow the layout in its sources."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.devices import Extra, Failure, Intent, StackFrame, Thrown
from pinchpoint.devices.adb.crash_log import deaths_in, filed_causes, hang_with_stack
from pinchpoint.devices.adb.exit_log import exit_info
from pinchpoint.devices.adb.focus import Focus, read_focus, with_owner
from pinchpoint.devices.adb.fridas_faults import is_fridas_fault
from pinchpoint.devices.adb.intents import am_words
from pinchpoint.devices.adb.view_classes import with_real_classes
from pinchpoint.devices.adb.view_dump import read_dump
from pinchpoint.errors import DeviceError
from pinchpoint.oracles import signature_of
from tests.phone import dumps

quick = settings(max_examples=100, derandomize=True, deadline=None)

TOMBSTONE = [
    "*** *** *** *** *** *** *** *** *** *** *** *** *** *** *** ***",
    "pid: 812, tid: 840, name: Render Thread  >>> a.b:remote <<<",
    "signal 6 (SIGABRT), code -1 (SI_QUEUE), fault addr --------",
    "Abort message: 'bad state'",
    "backtrace:",
    "      #00 pc 000000000005b6f4  /apex/runtime/lib64/libc.so (abort+164) (BuildId: 1)",
    "      #01 pc 0000000000001a2c  /data/app/a/base.apk!libz.so (offset 0x4000) (Z::zoom(int)+8)",
    "      #02 pc 00000000000002f0  /data/app/a/lib/arm64/libz.so (BuildId: 2)",
]
XML = b"""<hierarchy rotation="1"><node class="android.widget.FrameLayout" bounds="[0,0][90,50]">
<node class="android.widget.ListView" clickable="true" scrollable="true" bounds="[0,0][90,20]">
  <node class="android.widget.TextView" text="Row" bounds="[0,0][90,10]"/></node>
<node class="android.view.View" bounds="[0,20][90,30]"/>
<node class="android.view.View" bounds="[0,30][90,50]">
  <node class="android.widget.Button" content-desc="Go" bounds="[0,30][9,39]"/></node>
<node class="android.widget.EditText" bounds="[5,5][5,9]"/></node></hierarchy>"""
ACTIVITY = """    View Hierarchy:
      DecorView@5e1[Main]
        android.widget.ListView{0 VFED.VC.. ........ 0,0-90,20}
        a.b.Hidden{1 G.E...... ......I. 0,20-90,30}
        androidx.compose.ui.platform.AndroidComposeView{2 VFED..... ........ 0,30-90,50}
        a.b.Zoom{3 V.ED..... ........ 0,20-90,30 aid=4}
    Looper (main, tid 2) {9}
"""

names = st.sampled_from(["a", "a.b.C", "a.C$1"])
files = st.sampled_from(["A.java", "com.google.android.gms:play-services-maps@@19.2.0"])
frames = st.builds(StackFrame, names, st.sampled_from(["run", "<init>"]), files, st.integers(1, 3))
messages = st.text("ab: \n(", max_size=12).filter(lambda text: text == text.strip())
causes = st.builds(Thrown, names, messages, st.lists(frames, min_size=1, max_size=4).map(tuple))


@quick
@given(st.lists(causes, min_size=1, max_size=3).map(tuple))
def test_a_java_crash_is_read_back_whole_from_among_other_lines(causes):
    failure = Failure("crash", "pool-1 thread", causes)
    other = dumps.log_lines(1, 8, "E", "AndroidRuntime", ["\tat x.Y.z(Y.java:1)"])
    lines = dumps.java_crash(failure, "a.b", 7)
    log = other.join(dumps.log_lines(1, 7, "E", "AndroidRuntime", [line]) for line in lines)
    assert deaths_in(log) == [(7, "a.b", failure)]


@quick
@given(st.lists(causes, min_size=1, max_size=3).map(tuple))
def test_a_filed_crash_is_read_back_from_among_others(causes):
    failure = Failure("crash", "main", causes)
    other = Failure("crash", "main", (Thrown("x.Y"),))
    filed = [(other, 77), (other, 7), (failure, 7), (other, 70)]
    dropbox = "".join(dumps.filed_crash(each, "a.b", pid) for each, pid in filed)
    assert (filed_causes(dropbox, 7), filed_causes(dropbox, 8)) == (causes, ())


ART = "/apex/com.android.art/lib64/libart.so (art::gc::collector::MarkCompact::Run()+8)"
ABORT = "/apex/com.android.runtime/lib64/bionic/libc.so (abort+164)"
FRIDA = "/memfd:frida-agent-64.so (deleted) (offset 0x9000)"
OWN = "/data/app/a/base.apk!libz.so (offset 0x4000) (zoom+8)"
COMPILED = "/data/app/a/oat/arm64/base.odex (a.b.Main.onCreate+8)"


@pytest.mark.parametrize(
    ("stack", "is_fridas"),
    [
        ([ABORT, FRIDA], True),
        (["<anonymous:7b2c000000>", COMPILED], True),
        ([ART], True),
        ([ABORT, ART, FRIDA, COMPILED], True),
        ([ABORT, ART, OWN, FRIDA], False),
        ([OWN, ART, FRIDA], False),
        (["/system/lib64/libhwui.so (draw+4)", ART, FRIDA], False),
        ([], False),
    ],
)
def test_a_native_crash_is_fridas_by_where_it_begins(stack, is_fridas):
    (death,) = deaths_in(dumps.log_lines(1, 900, "F", "DEBUG", dumps.tombstone("a.b", 7, stack)))
    assert is_fridas_fault(death.failure) == is_fridas
    assert "deleted" not in [frame.method for frame in death.failure.causes[0].frames]


def test_am_is_given_a_double_only_where_it_knows_one():
    intent = Intent(extras=(Extra("zoom", "1.5", "double"), Extra("page", "2", "int")))
    assert am_words(intent, 33)[:-2] == ["--ed", "zoom", "1.5", "--ei", "page", "2"]
    assert am_words(intent, 32)[:-2] == ["--ei", "page", "2"]


@pytest.mark.parametrize(("owner", "package"), [("android", "android"), ("a.b", "a.b")])
def test_a_window_with_no_telling_title_is_its_owners(owner, package):
    """Android 16's dialog about page sizes has none."""
    dump = dumps.window_focus("a.b/.Main", "android")
    assert (focus := read_focus(dump)).may_be_anothers
    assert with_owner(focus, dump, dumps.windows("android", owner)).package == package


def test_a_native_crash_is_named_after_the_apps_own_frames():
    (death,) = deaths_in(dumps.log_lines(1, 900, "F", "DEBUG", TOMBSTONE))
    assert (death.pid, death.process, death.failure.thread) == (812, "a.b:remote", "Render Thread")
    assert death.failure.causes[0].message == "bad state"
    signature = signature_of(death.failure)
    assert (signature.kind, signature.exception) == ("native", "SIGABRT")
    assert signature.frames == ("base.apk!libz.so.Z::zoom(int)",)
    assert StackFrame("libz.so", "0x2f0", "libz.so") in death.failure.causes[0].frames


def test_a_hang_has_the_stack_of_its_own_process():
    hang = Failure("anr", "main", (Thrown("ANR", frames=(StackFrame("a.B", "c", "B.java", 3),)),))
    filed = dumps.anr_traces(hang, "a.b", 7)
    assert hang_with_stack(filed, 7).causes[0].frames == hang.causes[0].frames
    assert hang_with_stack(filed, 77) is None


@pytest.mark.parametrize(
    "fields",
    [
        "  pid={}\n  realUid=1\n  process=a.b\n  reason={}\n  status=6\n",
        "  timestamp=1 pid={} realUid=1\n  process=a.b reason={} subreason=0 (UNKNOWN) status=6\n",
    ],
)
def test_the_reason_for_an_exit_is_read_on_old_and_new_phones(fields):
    exits = enumerate([(77, "3 (LOW_MEMORY)"), (7, "5 (APP CRASH(NATIVE))")])
    dump = "".join(f"ApplicationExitInfo #{n}:\n{fields.format(*each)}" for n, each in exits)
    assert exit_info(dump, 7) == (5, "APP CRASH(NATIVE)", 6)
    assert exit_info(dump, 8) is None


@pytest.mark.parametrize(
    ("dump", "expected"),
    [
        (dumps.window_focus("a.b/.Main", "a.b/a.b.Main"), ("a.b", "a.b.Main")),
        (dumps.window_focus("a.b/c.D$E", "PopupWindow:1f"), ("a.b", "c.D$E")),
        (dumps.window_focus("a.b/.Main", "Application Error: a.b"), ("android", "")),
        (dumps.window_focus("a.b/.Main", "ImmersiveModeConfirmation"), ("android", "")),
        (dumps.window_focus("a.b/.Main", "x.y/x.y.Leaving"), ("", "")),
        ("mCurrentFocus=null\n", ("", "")),
        (
            "mCurrentFocus=Window{1 u0 a.b/a.b.Main}\n"
            "mFocusedApp=AppWindowToken{2 token=Token{3 ActivityRecord{4 u0 a.b/.Main t5}}}",
            ("a.b", "a.b.Main"),
        ),
    ],
)
def test_the_focus_is_read_on_old_and_new_phones(dump, expected):
    assert read_focus(dump)[:2] == expected


def test_a_view_dump_gets_rows_real_classes_and_composes_nodes():
    dump = read_dump(XML, Focus("a.b", "a.b.Main"))
    assert dump.turned
    _, rows, row, *_ = dump.screen.windows[0].views
    assert (rows.list, rows.clickable, rows.scrolls_vertically, row.clickable) == (1, 0, 1, 1)
    screen = with_real_classes(dump.screen, ACTIVITY)
    names = [view.class_name.rpartition(".")[2] for view in screen.windows[0].views]
    assert names == ["DecorView", "ListView", "TextView", "Zoom", "AndroidComposeView", "Button"]
    assert screen.windows[0].views[-1].class_name == "node.Button"
    assert screen.lineage("a.b.Zoom") == ("a.b.Zoom", "android.view.View")


def test_a_view_dump_tells_what_is_checked_selected_and_empty():
    xml = b"""<hierarchy><node selected="true" bounds="[0,0][9,9]">
    <node class="android.widget.Switch" checkable="true" checked="true" bounds="[0,0][9,9]"/>
    <node class="android.widget.EditText" text="Name" hint="Name" bounds="[0,0][9,9]"/>
    </node></hierarchy>"""
    tab, switch, field = read_dump(xml, Focus()).screen.windows[0].views
    assert (tab.selected, tab.checked, switch.checkable, switch.checked) == (1, 0, 1, 1)
    assert (field.text, field.hint) == ("", "Name")


@quick
@given(st.data())
def test_damaged_records_never_raise_anything_else(data):
    def damaged(text):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.integers(0, 40))
        return text[:start] + data.draw(st.text(max_size=5)) + text[end:]

    deaths_in(damaged(dumps.log_lines(1, 900, "F", "DEBUG", TOMBSTONE)))
    with suppress(DeviceError):
        screen = read_dump(damaged(XML.decode()).encode(), Focus()).screen
        assert len(with_real_classes(screen, damaged(ACTIVITY)).windows) == len(screen.windows)

"""Rules for places to avoid: checked before a run, and obeyed by every gesture."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devtools.fixtures import fixture_apk
from pinchpoint.apk import open_app
from pinchpoint.config import Config
from pinchpoint.config.setup_steps import Directions, SetupStep
from pinchpoint.devices import Screen, View, Window
from pinchpoint.errors import InputError
from pinchpoint.explore import Touch, state_of
from pinchpoint.explore.avoid_rules import AvoidRules
from pinchpoint.explore.avoiding import Avoidance
from pinchpoint.explore.fencing import fenced
from pinchpoint.gestures import Gesture, Library, Rect, Trait, timeline_for
from pinchpoint.gestures.kinds import Kind
from tests.support.cli import pinchpoint
from tests.support.fake_device import TOUCH, FakeDevice, explore
from tests.support.gestures import ALL, PHONE, SHORT
from tests.support.streams import assert_possible

TRAPS = """
hooks = "woven"
triage_time = 0
avoid_views = ["wipe everything", "Zebra crossing"]
avoid_activities = [".Vault"]

[[override]]
class = "android.widget.Button"
add = ["drag"]

[[override]]
class = "android.widget.ImageButton"
add = ["drag"]
"""


@pytest.fixture(scope="module")
def traps():
    return open_app(fixture_apk("traps"))


@pytest.mark.parametrize(
    ("rules", "nearest"),
    [
        ({"avoid_activities": (".Valt",)}, "example.traps.Main$Vault"),
        ({"avoid_views": ("Wipe evrything",)}, "Wipe everything"),
        ({"avoid_views": ("Überweisung sendn",)}, "Überweisung senden"),
        ({"avoid_views": ("danger_zon",)}, "danger_zone"),
        ({"avoid_views": ("@id/hazard",), "allow_network": True}, "danger_zone"),
    ],
)
def test_a_rule_that_names_nothing_is_refused_with_the_nearest_names(traps, rules, nearest):
    with pytest.raises(InputError) as raised:
        AvoidRules(traps, Config.from_flat(rules))
    assert f"nearest: {nearest!r}" in str(raised.value)


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        ("WIPE EVERYTHING", {}),
        ("Remove Ada now", {}),
        ("Chip 12", {}),
        ("Chips", {}),
        ("OK", {}),
        ("android:id/button1", {}),
        ("Zebra crossing", {}),
        ("Wipe evrything", {"data": "seed"}),
        ("Wipe evrything", {"device": "emulator-5554"}),
    ],
)
def test_a_text_that_the_app_may_show_is_reported_only_if_it_never_did(traps, rule, options):
    rules = AvoidRules(traps, Config(avoid_views=(rule, "R.id.danger_zone")).overridden(options))
    (notice,) = rules.notices(matched=())
    assert repr(rule) in notice
    assert rules.notices(matched={rule}) == []


def test_the_command_refuses_such_a_rule_before_it_makes_the_folder(tmp_path):
    (tmp_path / "config.toml").write_text('avoid_activities = ["Valt"]')
    arguments = ("explore", fixture_apk("traps"), "--config", tmp_path / "config.toml")
    run = pinchpoint(*arguments, out=tmp_path / "run")
    assert (run.code, run.out.exists(), len(run.stderr.splitlines())) == (2, False, 1)


def test_validate_refuses_rules_that_it_cannot_obey(tmp_path):
    (tmp_path / "config.toml").write_text('avoid_activities = ["Vault"]')
    arguments = ("validate", fixture_apk("traps"), "--config", tmp_path / "config.toml")
    run = pinchpoint(*arguments, out=tmp_path / "run")
    assert (run.code, "cannot obey" in run.stderr) == (2, True)


def test_no_trap_is_sprung_and_what_lies_around_them_is_explored(tmp_path):
    (tmp_path / "config.toml").write_text(TRAPS)
    arguments = ("explore", fixture_apk("traps"), "--config", tmp_path / "config.toml")
    run = pinchpoint(*arguments, "--max-steps", 250, out=tmp_path / "run")
    assert [each["message"] for each in run.summary["findings"]] == ["the card, which is allowed"]
    (notice,) = run.summary["notices"]
    assert "Zebra crossing" in notice and notice in run.stdout
    assert "example.traps.Main$Vault" in run.summary["activities"]["visited"]
    assert {"Under", "Chip"} <= {step["action"].get("view", {}).get("label") for step in run.steps}


@pytest.mark.parametrize("gesture", ALL, ids=str)
def test_a_variant_whose_fingers_land_late_says_so(gesture):
    frames = timeline_for(gesture, Rect(0, 0, 800, 900), PHONE, 1, Rect(0, 900, 800, 999)).frames
    last = max(n for n, frame in enumerate(frames) if frame.action == "down")
    late = frames[last].time_ms >= 100 or any(each.action == "up" for each in frames[:last])
    assert gesture.has(Trait.LANDS_LATE) >= late


rects = st.builds(
    lambda x, y, width, height: Rect(x, y, x + width, y + height),
    *(st.integers(0, 400), st.integers(0, 900), st.integers(20, 400), st.integers(20, 800)),
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SHORT), rects, st.lists(rects, min_size=1, max_size=3))
def test_no_finger_is_ever_on_an_avoided_view(gesture, bounds, avoided):
    views = [View(-1, "a.Root", PHONE.screen, text="Root"), View(0, "a.Pad", bounds)]
    views += [View(0, "a.Button", each, text="No", clickable=True) for each in avoided]
    state = state_of(Screen("a.Main", (Window("activity", tuple(views)),)))
    timeline = Avoidance(Directions(avoid_views=("No",)), Library()).steer(
        Touch(state.widgets[1].ref, gesture),
        state,
        lambda room, other: timeline_for(gesture, room, PHONE, 1, other),
    )
    assert (timeline is None) == (bounds.without(avoided) is None)
    if timeline is not None:
        assert_possible(timeline, PHONE.screen)
        points = [pointer.point for frame in timeline.frames for pointer in frame.pointers]
        assert not any(each.contains(point) for each in avoided for point in points)


@pytest.mark.parametrize("strategy", ["dfs-rg", "dfs-eg", "guided"])
async def test_nothing_is_done_in_an_avoided_activity_or_in_a_hurry(strategy):
    pages = {"home": {"A": "bank", "B": "list"}, "bank": {"Pay": "crash"}, "list": {"C": ""}}
    directions = Directions(avoid_activities=("bank",))
    notes = await explore(FakeDevice(pages), strategy, directions=directions, hard=True)
    done = [step.performed for step in notes.steps]
    assert {each.activity for each in done} == {"home", "list"}
    gestures = [each.action.gesture for each in done if isinstance(each.action, Touch)]
    assert not any(each.has(Trait.LANDS_LATE) for each in gestures)
    assert not any(each.hurried for each in done)


async def test_a_replayed_touch_is_dropped_on_an_avoided_view_unless_it_sets_up():
    app = FakeDevice({"home": {"Sign in": "", "Wipe": "", "Read": ""}})
    directions = Directions((SetupStep(tap="Sign in"),), avoid_views=("Sign in", "Wipe"))
    device = fenced(app, directions)
    for view in (await device.launch("home")).screen.windows[0].views[1:]:
        await device.perform(timeline_for(Gesture(Kind.CLICK), view.bounds, TOUCH, 1))
    assert app.log == ["launch", "Sign in", "wait", "Read"]

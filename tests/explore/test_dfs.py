import string
import sys

import pytest

from pinchpoint.errors import DeviceError
from pinchpoint.gestures.kinds import Kind
from tests.support.fake_device import FakeDevice, explore


async def test_it_goes_deep_first_and_returns_by_back():
    device = FakeDevice(
        {"home": {"A": "a", "B": "b"}, "a": {"C": "c", "D": ""}, "b": {"E": ""}, "c": {"F": ""}}
    )
    await explore(device)
    assert device.log == ["launch", "A", "C", "F", "back", "D", "back", "B", "E"]


async def test_a_known_state_is_not_explored_again():
    device = FakeDevice({"home": {"A": "a", "Again": "a", "Last": ""}, "a": {"X": ""}})
    await explore(device)
    assert device.log == ["launch", "A", "X", "back", "Again", "back", "Last"]


async def test_when_back_overshoots_only_the_rest_of_the_trace_is_replayed():
    device = FakeDevice({"home": {"A": "a"}, "a": {"Swap": "=b", "Y": ""}, "b": {"X": ""}})
    notes = await explore(device)
    assert device.log == ["launch", "A", "Swap", "X", "back", "A", "Y"]
    assert [step.purpose for step in notes.steps[-3:]] == ["back", "replay", "explore"]


async def test_when_back_leaves_the_app_it_restarts_and_replays_the_whole_trace():
    device = FakeDevice({"home": {"A": "=a"}, "a": {"Swap": "=b", "Y": ""}, "b": {"X": ""}})
    await explore(device)
    assert device.log == ["launch", "A", "Swap", "X", "back", "launch", "A", "Y"]


async def test_after_a_crash_the_run_goes_on():
    device = FakeDevice({"home": {"A": "a"}, "a": {"Boom": "crash", "Y": ""}})
    notes = await explore(device)
    assert device.log == ["launch", "A", "Boom", "launch", "A", "Y"]
    ((_, history),) = notes.failures
    assert [step.performed.action.view.label for step in history] == ["A", "Boom"]


async def test_a_state_that_cannot_be_reached_again_is_given_up():
    def pages(name):
        home = {"Once": "a"} if device.launches == 1 else {"Other": ""}
        return {"home": home | {"Last": ""}, "a": {"Boom": "crash", "Lost": ""}}[name]

    device = FakeDevice(pages)
    await explore(device)
    assert "Lost" not in device.log
    assert "Last" in device.log


async def test_depth_is_not_limited_by_recursion():
    depth = sys.getrecursionlimit() + 50

    def pages(name):
        level = 0 if name == "home" else int(name)
        return {"Next": str(level + 1) if level < depth else ""}

    device = FakeDevice(pages)
    await explore(device)
    assert len(device.stack) == depth + 1


async def test_menus_that_differ_only_in_their_labels_are_each_explored():
    device = FakeDevice(
        {
            "home": {"Fruit": "home:f", "Trees": "home:t"},
            "home:f": {"Fig": ""},
            "home:t": {"Oak": ""},
        }
    )
    await explore(device)
    assert {"Fig", "Oak"} <= set(device.log)


async def test_a_counter_makes_no_endless_states():
    def pages(name):
        count = int(name.partition(":")[2] or 0)
        return {f"Pressed {count} times": f"=home:{count + 1}"}

    assert len((await explore(FakeDevice(pages), max_steps=50)).steps) == 1


async def test_switches_do_not_multiply_the_work():
    switches = string.ascii_lowercase[:10]

    def pages(name):
        on = set(name.partition(":")[2])
        return {f"{s} {'on' if s in on else 'off'}": f"=home:{''.join(on ^ {s})}" for s in switches}

    notes = await explore(FakeDevice(pages), max_steps=2000)
    assert sum(step.purpose == "explore" for step in notes.steps) < 100
    assert len(notes.steps) < 2000


@pytest.mark.parametrize(
    ("strategy", "kinds"),
    [("dfs", {Kind.CLICK}), ("dfs-rg", {Kind.CLICK}), ("dfs-eg", set(Kind))],
)
async def test_strategies_differ_in_the_gestures_that_they_offer(strategy, kinds):
    notes = await explore(FakeDevice({"home": {"A": ""}}), strategy)
    assert {step.performed.action.gesture.kind for step in notes.steps} == kinds


async def test_the_step_budget_counts_back_and_replays_too():
    device = FakeDevice({"home": {"A": "a", "B": "a"}, "a": {"X": ""}})
    await explore(device, max_steps=3)
    assert device.log == ["launch", "A", "X", "back"]


async def test_one_device_fault_is_survived():
    device = FakeDevice({"home": {"Break": "fault", "Y": ""}})
    notes = await explore(device)
    assert device.log == ["launch", "Break", "launch", "Y"]
    assert (len(notes.faults), notes.failures) == (1, [])


async def test_a_device_that_keeps_failing_ends_the_run():
    with pytest.raises(DeviceError):
        await explore(FakeDevice({"home": dict.fromkeys("ABCDE", "fault")}))

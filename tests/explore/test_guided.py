from functools import partial
from random import Random

import pytest

from pinchpoint.config.setup_steps import Directions
from pinchpoint.engine.jobs import at_once
from pinchpoint.explore import Campaign
from tests.support.fake_device import FakeDevice, Notes, driver_for, explore


def random_app(seed):
    """Pages that open one another, take one another's place, or crash."""
    random = Random(seed)
    names = ["home", *"abcdefgh"]

    def target():
        return random.choice(["", "crash", random.choice(names), "=" + random.choice(names)])

    return {name: {f"{name}{letter}": target() for letter in "wxyz"} for name in names}


def reachable_buttons(pages):
    found, waiting = set(), ["home"]
    while waiting:
        if (name := waiting.pop()) in pages and name not in found:
            found.add(name)
            waiting += [target.lstrip("=") for target in pages[name].values()]
    return {label for name in found for label in pages[name]}


@pytest.mark.parametrize("strategy", ["guided", "dfs-rg"])
@pytest.mark.parametrize("seed", range(20))
async def test_every_reachable_button_is_pressed_and_the_run_ends(strategy, seed):
    pages = random_app(seed)
    device = FakeDevice(pages)
    notes = await explore(device, strategy, max_steps=2000)
    assert reachable_buttons(pages) <= set(device.log)
    assert len(notes.steps) < 2000


async def test_guided_returns_by_the_shortest_known_way():
    pages = {
        "home": {"Long way": "a", "Shortcut": "c"},
        "a": {"B": "b"},
        "b": {"C": "c"},
        "c": {f"Boom {letter}": "crash" for letter in "wxyz"},
    }
    guided, dfs = FakeDevice(pages), FakeDevice(pages)
    await explore(guided, "guided")
    await explore(dfs, "dfs-rg")
    assert guided.log[-3:] == ["launch", "Shortcut", "Boom z"]
    assert len(guided.log) < len(dfs.log)


async def test_guided_combines_touches_whose_effect_no_screen_shows():
    tools = ["Pen", "Oval", "Text"]
    device = FakeDevice({"home": dict.fromkeys(["Draw", *tools], "")})
    code = set()

    def ran_new_code():
        picked = [each for each in device.log if each in tools][-1:]
        before = len(code)
        code.add((device.log[-1], *picked))
        return len(code) > before

    notes = await explore(device, "guided", max_steps=500, notes=Notes(ran_new_code=ran_new_code))
    assert {("Draw", tool) for tool in tools} <= code
    assert len(notes.steps) < 500


async def test_each_activity_is_left_and_turned_once():
    device = FakeDevice({"home": {"A": "a", "B": "a"}, "a": {"X": ""}})
    await explore(device, "guided", directions=Directions())
    assert sorted(device.disturbances) == 2 * ["leave"] + 4 * ["rotate"]


@pytest.mark.parametrize("seed", range(10))
async def test_several_devices_share_the_work_of_one_graph(seed):
    pages = random_app(seed)
    devices, notes, campaign = [FakeDevice(pages) for _ in range(3)], Notes(), Campaign()
    drivers = [driver_for(each, [notes], "guided", max_steps=2000) for each in devices]
    await at_once(partial(campaign.walk, each) for each in drivers)
    assert reachable_buttons(pages) <= {event for each in devices for event in each.log}
    tries = [(s.before.key, s.performed.action) for s in notes.steps if s.purpose == "explore"]
    assert len(tries) == len(set(tries))

from random import Random

import pytest

from pinchpoint.guidance import Guidance
from tests.support.fake_device import FakeDevice, explore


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


async def test_each_activity_is_left_and_turned_once():
    device = FakeDevice({"home": {"A": "a", "B": "a"}, "a": {"X": ""}})
    await explore(device, "guided", guidance=Guidance())
    assert sorted(device.disturbances) == 2 * ["leave"] + 4 * ["rotate"]

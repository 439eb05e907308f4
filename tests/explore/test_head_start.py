"""The launch that is made while the analysis goes on."""

import pytest
import trio

from pinchpoint.devices import Outcome
from pinchpoint.engine.head_start import HeadStart
from pinchpoint.errors import DeviceError
from pinchpoint.explore import Start


class Launcher:
    def __init__(self, *, fails_first=False):
        self.launches = 0
        self._fails_first = fails_first

    async def launch(self, *_):
        self.launches += 1
        if self._fails_first and self.launches == 1:
            raise DeviceError("it is gone")
        return Outcome(toasts=(f"launch {self.launches}",))


def begun(launcher):
    device = HeadStart(launcher)
    trio.run(device.begin, Start("Main"))
    return device


def test_only_the_first_launch_is_the_one_made_ahead():
    device = begun(Launcher())
    shown = [trio.run(device.launch, "Main").toasts for _ in range(2)]
    assert shown == [("launch 1",), ("launch 2",)]


@pytest.mark.parametrize("asked", [("Other",), ("Main", True), ("Main", False, None, 1)])
def test_another_launch_is_made_afresh(asked):
    assert trio.run(begun(Launcher()).launch, *asked).toasts == ("launch 2",)


def test_a_fault_of_the_device_waits_for_the_caller_who_can_survive_it():
    device = begun(Launcher(fails_first=True))
    with pytest.raises(DeviceError, match="it is gone"):
        trio.run(device.launch, "Main")
    assert trio.run(device.launch, "Main").toasts == ("launch 2",)

import os
import signal

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.devices import Hooks
from pinchpoint.errors import DeviceError
from tests.support.live import live_app


def test_gestures_travel_through_frida_and_a_lost_device_is_replaced():
    with live_app(fixture_apk("lab"), Hooks.FRIDA) as lab:
        lab.launch()
        hits = lab.touch("Count").hits
        assert hits

        # From here on the hooks are those that were kept from the first process.
        for _ in range(2):
            assert not lab.launch().hits
            assert lab.touch("Count").hits == hits

        assert lab.run(lab.device.enter_text, "\N{GRINNING FACE}" * 4, False).failure is None

        lab.run(lab.device.agent.unload)
        with pytest.raises(DeviceError, match="Frida script is no longer loaded"):
            lab.touch("Count")

        lab.launch()
        assert lab.touch("Count").hits

        os.kill(lab.device.jvm.pid, signal.SIGKILL)
        with pytest.raises(DeviceError):
            lab.touch("Count")

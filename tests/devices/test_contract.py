"""The device contract on the desktop, with each hook engine on the real JVM."""

import pytest

from devtools.fixtures import fixture_apk
from tests.devices.contract import DeviceContract
from tests.support.live import live_device


@pytest.fixture(scope="module", params=["frida", "woven"])
def lab(request):
    with live_device(fixture_apk("lab"), hooks=request.param, probes=False) as live:
        yield live


class TestDesktop(DeviceContract):
    pass

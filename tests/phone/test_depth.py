"""What takes a run deeper into an app on a phone: checkpoints, and a second phone."""

import json
from unittest import mock

import pytest

from devtools.bundles import fixture_bundle
from devtools.fixtures import fixture_apk
from pinchpoint.commands.explore import explore
from pinchpoint.devices import Input
from pinchpoint.errors import DeviceError
from tests.phone.adb_server import SERIAL, adb_server
from tests.phone.simulated import phone_on, simulated_phone
from tests.support.live import live_device

KEEPER = "example.journal.Keeper"


def test_root_keeps_checkpoints_unless_the_app_has_keys_that_clearing_deletes():
    def abilities(live):
        return live.run(live.device.describe).abilities

    with simulated_phone() as phone:
        with live_device(fixture_apk("lab"), device=SERIAL, hooks="off") as out_of_reach:
            assert "checkpoints" not in abilities(out_of_reach)
        phone.rooted, phone.properties["ro.debuggable"] = True, "1"
        with live_device(fixture_apk("journal"), device=SERIAL, hooks="off") as with_keys:
            assert "checkpoints" not in abilities(with_keys)
        found = phone.state
        with (
            mock.patch("pinchpoint.provisioning.phone._KEPT_BY_THE_SYSTEM", ()),
            live_device(fixture_apk("journal"), device=SERIAL) as live,
        ):
            live.launch(KEEPER)
            live.touch("Keep")
            live.run(live.device.send, Input("reopen", name=KEEPER, checkpoint=1))
            assert live.launch(KEEPER) and live.view("found nothing")
            live.outcome = live.run(live.device.launch, KEEPER, False, None, 1)
            assert live.view("TextView").text.startswith("found: file")
            with pytest.raises(DeviceError, match="no checkpoint 2"):
                live.run(live.device.launch, KEEPER, False, None, 2)
        assert phone.state == found


def test_two_phones_share_the_exploring_of_a_bundle(tmp_path):
    with adb_server() as server, phone_on(server) as one, phone_on(server.plug_in("two")) as two:
        found = one.state, two.state
        options = {"device": f"{SERIAL},two", "jobs": 2, "max_steps": 16, "lifecycle": False}
        summary = explore(fixture_bundle("bundled"), tmp_path / "run", **options)
        assert (one.state, two.state) == found
    assert (summary["verdict"], summary["hooks"]) == ("passed", "woven"), summary
    steps = list(map(json.loads, (tmp_path / "run/steps.jsonl").read_text().splitlines()))
    assert len({step.get("job", 0) for step in steps}) == 2
    assert "example.bundled.extras.Extra" in {step["activity"] for step in steps}

"""A real desktop device, through a real server in another process, with TLS and a token."""

import os
from contextlib import closing

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.coverage import Meter
from pinchpoint.coverage.hits import clear_hits, hit_files
from pinchpoint.errors import DeviceError
from tests.devices.contract import DeviceContract
from tests.support.live import live_device
from tests.support.serving import TOKEN, Cable, certificate, server_process


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    cert, key = certificate(tmp_path_factory.mktemp("tls"))
    env = os.environ | {"PINCHPOINT_TOKEN": TOKEN}
    with (
        server_process("--tls-cert", cert, "--tls-key", key, env=env) as server,
        closing(Cable(server.port)) as cable,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("PINCHPOINT_TOKEN", TOKEN)
        patch.setenv("PINCHPOINT_CA_FILE", str(cert))
        url = f"grpcs://127.0.0.1:{cable.port}/desktop"
        with live_device(
            fixture_apk("lab"), ["Throw elsewhere"], device=url, hooks="woven"
        ) as live:
            live.cable = cable
            yield live
    assert server.returncode == 0


class TestThroughGrpc(DeviceContract):
    pass


def new_probes(lab):
    meter = Meter(lab.probes.woven, lab.probes.folder)
    meter.poll()
    return {probe for probe, hit in enumerate(meter.snapshot().hits) if hit}


def probes_of_a_count(lab):
    lab.launch()
    clear_hits(hit_files(lab.probes.folder))
    lab.touch("Count")
    return new_probes(lab)


def test_clearing_the_local_probes_clears_the_apps(lab):
    lab.launch()
    all_so_far = new_probes(lab)
    first = probes_of_a_count(lab)
    assert 0 < len(first) < len(all_so_far)
    assert probes_of_a_count(lab) == first


def test_a_lost_reply_costs_a_launch_and_no_coverage(lab):
    counting = probes_of_a_count(lab)
    clear_hits(hit_files(lab.probes.folder))
    lab.launch()
    assert not counting <= new_probes(lab)
    lab.cable.pull_at_next_reply = True
    with pytest.raises(DeviceError, match="no connection"):
        lab.touch("Count")
    lab.launch()
    assert counting <= new_probes(lab)


def test_a_turn_of_the_screen_is_described(lab):
    lab.launch()
    upright = lab.run(lab.device.describe).touch
    lab.press("rotate")
    assert lab.run(lab.device.describe).touch.screen_width_px == upright.screen_height_px
    lab.press("rotate")
    assert lab.run(lab.device.screenshot).startswith(b"\x89PNG")


def test_a_secret_is_masked_and_never_pictured(lab):
    lab.launch(".Faults")
    assert lab.view("***")
    assert lab.run(lab.device.screenshot) == b""


def test_a_hung_app_is_reported_and_starts_again(lab):
    lab.launch(".Faults")
    assert lab.touch("Hang").failure.kind == "anr"
    assert lab.launch().screen.windows

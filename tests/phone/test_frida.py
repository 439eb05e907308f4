"""A rooted phone. Frida reaches the app through the test adb server, with its own adb client."""

from importlib.metadata import version

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.errors import DeviceError, InputError
from tests.devices.contract import DeviceContract
from tests.phone.adb_server import SERIAL
from tests.phone.simulated import signed, simulated_phone
from tests.support.cli import pinchpoint
from tests.support.live import live_device

LAB = "example.lab"
X86_64, ARM64 = 62, 183


@pytest.fixture(scope="module")
def phone():
    with simulated_phone() as simulated:
        simulated.rooted = True
        simulated.install(signed(fixture_apk("lab"))).data.add("login")
        yield simulated


@pytest.fixture(autouse=True)
def no_server(phone, request):
    if request.cls is None:
        phone.stop_frida()


def server_file(folder, machine=X86_64, release=None):
    """An ELF header, and then what the test phone prints for --version."""
    path = folder / "frida-server"
    header = b"\x7fELF".ljust(18, b"\0") + machine.to_bytes(2, "little")
    path.write_bytes(header + (release or version("frida")).encode())
    return path


class TestAttached(DeviceContract):
    """One session serves every test, so the phone opens each activity, as its user would."""

    @pytest.fixture(scope="class")
    @classmethod
    def lab(cls, phone):
        phone.start_frida()
        phone.open(LAB)
        found = phone.state
        options = {"attach": True, "trace": ("example.lab.Home.showDialog",)}
        with live_device(LAB, device=SERIAL, hooks="frida", **options) as live:
            launch = live.launch

            def open_by_hand(activity=".Home"):
                phone.open(LAB, LAB + activity, keeping_hooks=True)
                return launch()

            live.launch, live.launch_by_itself = open_by_hand, launch
            yield live
        assert phone.state == found

    def test_launching_neither_stops_nor_clears_the_attached_app(self, lab, phone):
        lab.launch()
        lab.touch("Count")
        lab.press("leave")
        before = len(phone.server.commands), phone.launches
        lab.launch_by_itself()
        assert lab.notes == ["1/1"]
        assert phone.launches == before[1]
        assert not [line for line in phone.server.commands[before[0] :] if "force-stop" in line]
        assert not [line for line in phone.server.commands if line.startswith("pm clear")]

    def test_a_death_that_frida_causes_is_no_finding(self, lab, phone):
        lab.launch()
        phone.write_tombstone("/apex/com.android.art/lib64/libart.so (art::gc::Heap::Trim+8)")
        with pytest.raises(DeviceError, match="Frida made the app crash with SIGSEGV"):
            lab.touch("Count")
        phone.log.clear()
        phone.write_tombstone("/data/app/a/lib/x86_64/libzoom.so (zoom+8)")
        assert lab.touch("Count").failure.kind == "native"

    def test_after_a_detach_it_joins_again_and_traces(self, lab, phone):
        lab.launch()
        phone.cut_frida()
        with pytest.raises(DeviceError, match="no longer loaded"):
            lab.touch("Count")

        phone.open(LAB)
        lab.launch_by_itself()
        method = "example.lab.Home.showDialog()V"
        assert method not in {hit.method for hit in lab.touch("Count").hits}
        assert [hit.calls for hit in lab.touch("Dialog").hits if hit.method == method] == [1]


def test_a_run_starts_the_server_traces_and_confirms_without_an_agent(phone, tmp_path):
    found = phone.state
    run = pinchpoint(
        *("explore", *signed(fixture_apk("pinch_crash")), "--device", SERIAL, "--max-steps", 1),
        *("--activity", "Viewer", "--frida-server", server_file(tmp_path), "--no-lifecycle"),
        out=tmp_path / "run",
    )
    assert run.code == 1, run.stderr
    assert "through frida-server" in run.stderr
    assert run.summary["hooks"] == "frida"
    assert run.summary["coverage"]["method"]["covered"] > 0
    (finding,) = run.summary["findings"]
    assert "untouched app, no agent" in finding["replayed"]
    assert phone.state == found


@pytest.mark.parametrize(
    ("wrong", "remedy"),
    [({"machine": ARM64}, "android-x86_64"), ({"release": "16.0.0"}, "give version 17")],
)
def test_a_server_for_another_phone_or_version_is_refused(phone, tmp_path, wrong, remedy):
    phone.open(LAB)
    found = phone.state
    binary = str(server_file(tmp_path, **wrong))
    with (
        pytest.raises(InputError, match=remedy),
        live_device(LAB, device=SERIAL, frida_server=binary, probes=False, attach=True),
    ):
        pass
    assert phone.state == found

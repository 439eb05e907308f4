"""The adb link, against the test server; and that server, against the real `adb` client."""

import subprocess

import pytest
import trio

from pinchpoint.devices.adb import Link, connected, record_touches, shell_lines
from pinchpoint.errors import DeviceError, InputError
from tests.phone.adb_server import SERIAL, Failed, adb_server


@pytest.fixture
def server():
    with adb_server() as started:
        yield started


def fail():
    raise Failed("no such thing\n", 7)


def test_the_real_adb_client_accepts_the_server(server, tmp_path):
    def adb(*arguments):
        command = ["adb", "-s", SERIAL, *arguments]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=30)

    server.on("wm size", "Physical size: 1x2\n")
    server.on("false", fail)
    content = bytes(range(256)) * 1000
    (tmp_path / "up").write_bytes(content)

    assert f"{SERIAL}\tdevice".encode() in adb("devices").stdout
    assert adb("shell", "wm", "size").stdout == b"Physical size: 1x2\n"
    assert adb("shell", "false").returncode == 7
    assert adb("push", tmp_path / "up", "/data/local/tmp/file").returncode == 0
    assert adb("pull", "/data/local/tmp/file", tmp_path / "down").returncode == 0
    assert (tmp_path / "down").read_bytes() == content
    server.state = "unauthorized"
    assert b"unauthorized" in adb("shell", "wm", "size").stderr


def test_an_unknown_command_fails_the_test():
    with pytest.raises(AssertionError, match="reboot"), adb_server():
        list(shell_lines(SERIAL, ["reboot"]))


def test_lines_are_joined_across_packets(server):
    server.on("monkey 5", lambda: ["one\r\ntw", "o\n", "three"])
    assert list(shell_lines(SERIAL, ["monkey", "5"])) == ["one", "two", "three"]


def test_touches_are_recorded_until_the_time_is_up(server):
    server.on(r"wm (\w+)", lambda what: f"Physical {what}: 1\n")
    server.on("getevent -lp", "add device 1\n")
    server.on("getevent -lt", lambda: ["[ 1.0] EV_SYN\n[ 1.1] EV_", None])
    expected = "Physical size: 1\nPhysical density: 1\nadd device 1\n[ 1.0] EV_SYN\n"
    assert record_touches(SERIAL, 1) == expected


async def test_no_shell_reads_the_words_of_a_command(server):
    server.on(".*", "")
    await Link(SERIAL).run("am", "start", "a.b/.C$D; reboot")
    assert server.commands == ["am start 'a.b/.C$D; reboot'"]


@pytest.mark.parametrize(
    ("state", "error", "remedy"),
    [
        ("offline", DeviceError, "plug it in again"),
        ("unauthorized", DeviceError, "accept the prompt"),
        (None, InputError, "pinchpoint devices"),
    ],
)
def test_a_phone_that_cannot_be_used_is_refused_with_the_remedy(server, state, error, remedy):
    server.state = state
    with pytest.raises(error, match=remedy):
        Link(SERIAL).check()


async def test_a_cut_command_is_an_error_and_the_cable_may_come_back(server):
    async def plug_in():
        await trio.sleep(0.2)
        server.state = "device"

    server.on("ls", lambda: server.cut(None))
    server.on("false", fail)
    link = Link(SERIAL)
    with pytest.raises(DeviceError, match="connection"):
        await link.run("ls")
    with pytest.raises(DeviceError, match="no longer connected"):
        await link.wait_until_ready(0)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(plug_in)
        await link.wait_until_ready(30)
    with pytest.raises(DeviceError, match="no such thing"):
        await link.run("false")


def test_a_killed_server_is_reported(server):
    server.kill()
    with pytest.raises(DeviceError, match="adb server"):
        connected()

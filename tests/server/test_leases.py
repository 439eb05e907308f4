"""Leases, deadlines and recovery, over real gRPC."""

import logging
from contextlib import closing

import pytest
import trio

from pinchpoint.devices.grpc.connection import Connection, Gone, Server
from pinchpoint.devices.grpc.messages import Acquire, Acquired, Empty, Order, Stepped
from pinchpoint.devices.grpc.wire import LEASE_KEY
from pinchpoint.errors import DeviceError

HOUR_MS = 3_600_000


async def take_bare_lease(lab, connection):
    """A lease that nothing renews."""
    await trio.to_thread.run_sync(lab.devices().prepare)
    granted = await connection.call("Acquire", Acquire(Order(apks=(lab.app.sha256,))), Acquired, 60)
    return [(LEASE_KEY, granted.lease)]


async def test_the_device_is_described_and_closed_on_release(stand_ins):
    stand_ins.start(devices=("desktop", "10.0.0.7:5555"))
    devices = stand_ins.devices("/10.0.0.7:5555")
    async with devices.with_hooks() as booted:
        assert (await booted.device.describe()).name == "10.0.0.7:5555"
        assert (booted.traced, devices.hooks) == ({"a.B.c()V"}, "woven")
        assert devices.clean_start == "on a stand-in"
    assert stand_ins.events.get_nowait() == "closed"


async def test_a_lease_that_is_not_renewed_expires_even_during_a_call(stand_ins):
    stand_ins.start(lease_s=2)
    with closing(Connection(Server.at(stand_ins.url))) as connection:
        lease = await take_bare_lease(stand_ins, connection)
        with pytest.raises(Gone):
            await connection.call("Observe", {"wait_ms": HOUR_MS}, Stepped, 60, lease)
        assert [stand_ins.next_event(), stand_ins.next_event()] == ["cancelled", "closed"]
        with pytest.raises(Gone):
            await connection.call("Observe", {}, Stepped, 60, lease)


async def test_a_client_that_lives_keeps_its_lease(stand_ins):
    stand_ins.start(lease_s=2)
    async with stand_ins.devices().with_hooks() as booted:
        await booted.device.observe(wait_ms=3000)
        assert stand_ins.events.empty()


async def test_cancelling_reaches_the_device(stand_ins):
    stand_ins.start()
    async with stand_ins.devices().with_hooks() as booted:
        with trio.move_on_after(1):
            await booted.device.observe(HOUR_MS)
        assert stand_ins.next_event() == "cancelled"
        assert (await booted.device.launch("a.B")).screen.activity == "a.B"


async def test_a_deadline_reaches_the_device(stand_ins):
    stand_ins.start()
    with closing(Connection(Server.at(stand_ins.url))) as connection:
        lease = await take_bare_lease(stand_ins, connection)
        with pytest.raises(DeviceError, match="did not answer Observe in time"):
            await connection.call("Observe", {"wait_ms": HOUR_MS}, Stepped, 1, lease)
        assert stand_ins.next_event() == "cancelled"


async def test_a_device_takes_no_call_without_its_lease(stand_ins):
    stand_ins.start()
    async with stand_ins.devices().with_hooks():
        with closing(Connection(Server.at(stand_ins.url))) as connection:
            for name, lease in ("Describe", []), ("Release", [(LEASE_KEY, "guess")]):
                with pytest.raises(Gone):
                    await connection.call(name, {}, Empty, 60, lease)


async def test_a_second_client_waits_for_the_first(stand_ins, caplog):
    caplog.set_level(logging.INFO)
    stand_ins.start(desktops=1)
    seen = []

    async def second():
        async with stand_ins.devices().with_hooks():
            seen.append(stand_ins.events.get_nowait())

    async with trio.open_nursery() as nursery, stand_ins.devices().with_hooks():
        nursery.start_soon(second)
        with trio.fail_after(60):
            while "desktop is in use; waiting" not in caplog.text:  # noqa: ASYNC110
                await trio.sleep(0.05)
    assert seen == ["closed"]


async def test_a_launch_recovers_on_a_new_server_that_has_none_of_the_files(
    stand_ins, tmp_path, monkeypatch
):
    stand_ins.start()
    async with stand_ins.devices().with_hooks() as booted:
        stand_ins.stop()
        with pytest.raises(DeviceError, match="no connection"):
            await booted.device.observe()
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "another"))
        stand_ins.start(stand_ins.target)
        assert (await booted.device.launch("a.B")).screen.activity == "a.B"
    assert [each.options.hooks for each in stand_ins.ordered] == ["auto", "woven"]


async def test_a_screenshot_must_be_a_png(stand_ins):
    stand_ins.start()
    async with stand_ins.devices().with_hooks() as booted:
        with pytest.raises(DeviceError, match="not a PNG"):
            await booted.device.screenshot()

"""Time is the device's: it starts from a fixed date, and threads take their turns in it."""

import time
from datetime import UTC, datetime

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.devices.desktop import Isolation
from tests.support.live import live_app

START = datetime(2025, 6, 11, 10, tzinfo=UTC).timestamp()


def readings(phone):
    return [int(word) for word in phone.notes]


def test_each_launch_starts_from_the_fixed_date(phone):
    launches = []
    for _ in range(2):
        phone.launch(".Dates")
        phone.touch("Now")
        launches.append(readings(phone))
    assert launches[0] == pytest.approx([START + 5] * 9, abs=5)
    assert launches[0][:-1] == launches[1][:-1]


def test_all_dates_move_with_the_virtual_clock(phone):
    phone.launch(".Dates")
    phone.touch("In a minute")
    phone.outcome = phone.run(phone.device.observe, 61_000)
    assert readings(phone) == pytest.approx([START + 65] * 9, abs=5)


def test_androids_widgets_show_the_devices_date(phone):
    phone.launch(".Dates")
    phone.touch("Picker")
    phone.touch("Today")
    assert phone.notes == ["10", "true"]
    assert phone.view("TextClock").text == "2025-06-11"


def test_no_clock_of_the_last_life_is_left_after_a_restart(phone):
    phone.launch(".Dates")
    phone.outcome = phone.run(phone.device.observe, 60_000)
    phone.touch("Animate")
    phone.touch("Travel")
    phone.launch(".Dates")
    phone.touch("First frame")
    phone.touch("Picker")
    assert phone.notes == ["0", "10"]


def test_threads_run_in_the_order_in_which_they_were_started_or_woken(phone):
    phone.launch(".Races")
    phone.touch("Race")
    phone.touch("Race")
    assert phone.notes == ["main", "pool", "subclass", "runnable", "last"] * 2


def test_a_thread_has_run_before_a_pause_that_comes_in_the_same_message(phone):
    phone.launch(".Races")
    phone.touch("Resume and pause")
    assert phone.notes == ["started", "paused"]


@pytest.mark.parametrize("wait", ["Ask", "Join", "Poll", "Spin", "Spin elsewhere"])
def test_a_thread_that_is_waited_for_gets_its_turn(phone, wait):
    phone.launch(".Races")
    assert phone.touch(wait).failure is None
    if wait == "Spin elsewhere":
        # That thread is left to run beside the clock, so its step may end before it does.
        phone.outcome = phone.run(phone.device.observe, 10_000)
    assert phone.notes == ["done"]


def test_with_a_network_the_date_is_the_real_one():
    with live_app(fixture_apk("phone"), isolation=Isolation.NETWORK_ALLOWED) as phone:
        phone.launch(".Dates")
        phone.touch("Now")
        assert readings(phone) == pytest.approx([time.time()] * 9, abs=600)

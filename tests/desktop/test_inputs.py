"""Keys, the trackball, the launcher and permissions."""

import pytest

from pinchpoint.devices.messages import Input, Roll
from pinchpoint.errors import InputError

HOME, BACK, DPAD_DOWN, DPAD_CENTER, VOLUME_UP, LETTER_D, ENTER = 3, 4, 20, 23, 24, 32, 66
LAST_KEY_CODE = 318
CAMERA = "android.permission.CAMERA"


def send(phone, kind, **fields):
    phone.outcome = phone.run(phone.device.send, Input(kind, **fields))


def keys(phone, *codes):
    for code in codes:
        send(phone, "key", key_code=code)


def test_the_d_pad_leaves_touch_mode_and_a_touch_enters_it_again(phone):
    phone.launch(".Keys")
    keys(phone, DPAD_DOWN, DPAD_CENTER, DPAD_DOWN, ENTER)
    assert phone.notes == ["+one", "one:key", "-one", "+two", "two:key"]
    phone.touch("one")
    assert phone.notes[5:] == ["-two", "one:touch"]


def test_touch_mode_passes_to_a_new_window_but_not_to_a_new_launch(phone):
    phone.launch(".Keys")
    keys(phone, DPAD_DOWN, LETTER_D, BACK)
    assert phone.notes == ["+one", "dialog:key"]
    phone.launch(".Keys")
    assert phone.notes == []


def test_a_double_tap_straight_after_typing_clicks_twice(phone):
    """The cursor's last blink leaves a frame pending, and clicks wait behind a frame."""
    phone.launch(".Keys")
    phone.touch("Field")
    phone.outcome = phone.run(phone.device.enter_text, "word", False)
    phone.touch("one", "double_tap")
    assert phone.notes == ["one:touch"] * 2


def test_the_trackball_moves_the_focus_and_clicks(phone):
    phone.launch(".Keys")
    keys(phone, DPAD_DOWN)
    send(phone, "trackball", rolls=(Roll(0, 1),), click=True)
    assert phone.notes == ["+one", "-one", "+two", "two:key"]


def test_the_system_keeps_home_and_passes_on_volume(phone):
    phone.launch(".Keys")
    keys(phone, HOME, VOLUME_UP)
    assert phone.notes == [str(VOLUME_UP)]


def test_no_key_makes_the_device_fail(phone):
    phone.launch(".Keys")
    for code in sorted(set(range(LAST_KEY_CODE + 1)) - {BACK}):
        keys(phone, code)
        assert phone.outcome.failure is None, code


def test_the_launcher_opens_an_activity_in_the_running_app(phone):
    phone.launch()
    send(phone, "activity", name="example.phone.Keys")
    assert (phone.activity, phone.notes[0]) == (".Keys", "new:upright")
    # The task began with this one, so the task only comes to the front.
    send(phone, "activity", name="example.phone.Turning")
    assert phone.activity == ".Keys"
    phone.press("back")
    phone.press("back")
    send(phone, "activity", name="example.phone.Turning")
    assert phone.notes.count("new:upright") == 2
    with pytest.raises(InputError, match="not an enabled activity"):
        send(phone, "activity", name="example.phone.Absent")


def test_a_revoked_permission_returns_when_granted_or_asked_for(phone):
    phone.launch(".Keys")
    for kind in ("revoke", "grant", "revoke"):
        send(phone, kind, name=CAMERA)
        phone.touch("Check")
    phone.touch("Ask")
    assert phone.notes == ["false/false", "true/true", "false/false", "answer:true"]

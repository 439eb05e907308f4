"""Rotating the device and leaving the app."""

UPRIGHT, SIDEWAYS = (824, 1784), (1784, 824)


def sizes(phone):
    """Of the screen as described, and of the activity's window: they must agree."""
    touch = phone.run(phone.device.describe).touch
    window = phone.outcome.screen.windows[0].views[0].bounds
    return {(touch.screen_width_px, touch.screen_height_px), (window.width, window.height)}


def test_rotating_relaunches_with_saved_state_and_other_resources(phone):
    phone.launch()
    phone.press("rotate")
    assert phone.notes == ["new:upright", "saved", "restored:sideways"]
    assert sizes(phone) == {SIDEWAYS}
    phone.press("rotate")
    assert phone.notes[-1] == "restored:upright"
    assert sizes(phone) == {UPRIGHT}


def test_an_activity_that_handles_the_change_is_told_instead(phone):
    phone.launch(".Turning$ByItself")
    phone.press("rotate")
    assert phone.notes == ["new:upright", "changed:sideways"]
    assert sizes(phone) == {SIDEWAYS}
    phone.press("rotate")
    assert phone.notes[2:] == ["changed:upright"]
    assert sizes(phone) == {UPRIGHT}


def test_a_locked_activity_does_not_turn(phone):
    phone.launch(".Turning$Upright")
    phone.press("rotate")
    assert phone.notes == ["new:upright"]
    assert sizes(phone) == {UPRIGHT}


def test_a_landscape_activity_turns_the_screen_while_it_is_in_front(phone):
    phone.launch()
    phone.touch("Wide")
    assert "new:sideways" in phone.notes
    assert sizes(phone) == {SIDEWAYS}
    phone.press("back")
    assert phone.activity == ".Turning"
    assert sizes(phone) == {UPRIGHT}


def test_an_activity_can_ask_for_an_orientation(phone):
    phone.launch()
    phone.touch("Lock")
    assert phone.notes[-1] == "restored:sideways"


def test_a_launch_starts_upright_again(phone):
    phone.launch()
    phone.press("rotate")
    phone.launch()
    assert phone.notes == ["new:upright"]
    assert sizes(phone) == {UPRIGHT}


def test_leaving_saves_state_and_comes_back(phone):
    phone.launch()
    phone.press("leave")
    assert phone.notes == ["new:upright", "saved", "restarted"]

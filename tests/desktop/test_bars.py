"""The system bars, and where windows lie among them. A bar is 48 pixels high."""


def top_of_content(phone):
    return phone.view("summary").bounds.top_px


def test_a_window_keeps_clear_of_the_bars_and_is_told_their_size(phone):
    phone.launch(".Bars")
    for button in ("Insets", "Metrics", "Visible"):
        phone.touch(button)
    assert phone.notes == ["48:48", "48:48", "48:1736"]
    assert top_of_content(phone) == 48
    phone.touch("Edges")
    assert top_of_content(phone) == 0


def test_the_bars_follow_the_screen_as_it_turns(phone):
    phone.launch(".Bars")
    phone.press("rotate")
    phone.touch("Insets")
    phone.touch("Visible")
    assert phone.notes == ["48:48", "48:776"]


def test_an_app_can_hide_the_bars_and_bring_them_back(phone):
    phone.launch(".Bars")
    tops = []
    for button in ("Hide", "Show", "Old way"):
        phone.touch(button)
        phone.touch("Insets")
        tops.append(top_of_content(phone))
    assert phone.notes == ["0:0", "48:48", "0:48"]
    assert tops == [0, 48, 0]


def test_a_popup_in_a_dialog_opens_at_its_anchor_and_takes_a_tap(phone):
    phone.launch(".Bars")
    phone.touch("Dialog")
    anchor = phone.view("Anchor").bounds
    phone.touch("Anchor")
    choice = phone.view("Choice").bounds
    assert (choice.left_px, choice.top_px) == (anchor.left_px, anchor.bottom_px)
    phone.touch("Choice")
    phone.press("back")
    assert phone.notes == ["chosen"]

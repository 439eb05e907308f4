"""What an app logs or prints comes back with the step."""


def logged(phone, button):
    phone.launch(".Logs")
    return [(each.level, each.tag, each.message) for each in phone.touch(button).log]


def test_a_launch_has_the_apps_entries_and_none_of_the_last_life(phone):
    logged(phone, "Levels")
    entries = phone.launch(".Logs").log
    assert [each.message for each in entries if each.tag == "Logs"] == ["created"]


def test_entries_keep_their_level_tag_and_cause(phone):
    first, second, third, fourth = logged(phone, "Levels")
    assert (first, second) == (("D", "Logs", "two\nlines"), ("W", "", "no tag"))
    assert third[2].startswith("failed\njava.lang.IllegalStateException: the cause\n\tat example")
    assert "\tat android.view.View.performClick(View.java:" in third[2]
    assert "robo" not in third[2] and "pinchpoint" not in third[2]
    assert fourth[2].startswith("survived")
    assert phone.outcome.failure is None


def test_what_is_printed_on_any_thread_is_logged(phone):
    entries = logged(phone, "Print")
    assert ("I", "System.out", "grüße ?") in entries
    assert ("W", "System.err", "java.lang.IllegalStateException: printed") in entries
    assert any("from a logger" in message for _, _, message in entries)


def test_of_a_flood_the_end_is_kept(phone):
    notice, *kept = logged(phone, "Flood")
    assert notice[2] == "1500 entries were dropped here"
    assert [message for _, _, message in kept] == [f"line {n}" for n in range(1501, 2001)]


def test_a_null_message_is_the_apps_crash(phone):
    logged(phone, "Null")
    failure = phone.outcome.failure
    assert (failure.causes[-1].message, failure.gap) == ("println needs a message", None)

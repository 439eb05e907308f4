import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pinchpoint.config.setup_steps import FieldValue
from pinchpoint.devices import Screen, View, Window
from pinchpoint.explore.forms import Forms
from pinchpoint.explore.values import Wanted
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.gestures import Rect


def typed(values=(), input_type="text", **names):
    view = View(-1, "a.Field", Rect(0, 0, 9, 9), enabled=True, input_type=input_type, **names)
    (field,) = widgets_of(Screen("a.Main", (Window("activity", (view,)),)))
    return Forms(values).typing_for([field])[0].value.text


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ({"input_type": "number", "hint": "E-mail"}, "12"),
        ({"hint": "Your E-Mail"}, "tester@example.com"),
        ({"resource_id": "serverUrl"}, "https://example.com/"),
        ({"resource_id": "message"}, "Sample text"),
        ({"hint": "Update note"}, "Sample text"),
    ],
)
def test_text_suits_the_fields_type_and_then_its_names(field, text):
    assert typed(**field) == text


@pytest.mark.parametrize("name", ["city", "@+id/city", "R.id.city", "where to?"])
def test_the_configs_value_wins(name):
    assert (
        typed([FieldValue(view=name, text="Oslo")], resource_id="city", hint="Where to?") == "Oslo"
    )


@pytest.mark.parametrize(
    ("kind", "complaint", "accepted"),
    [
        ("text", "Must be at least 20 characters", r".{20,}"),
        ("text", "Maximum 5 characters", r".{1,5}"),
        ("text", "Use between 3 and 8 characters", r".{3,8}"),
        ("text", "Enter the 4-digit code", r"\d{4}"),
        ("number", "Must be exactly 10 digits", r"\d{10}"),
        ("number", "Enter a value between 100 and 200", r"1\d\d|200"),
        ("number", "Must be greater than 50", r"5[1-9]|[6-9]\d"),
        ("number", "Must be less than 10", r"\d"),
        ("number", "You must be 18 or older", r"1[89]|[2-9]\d"),
        ("text", "Please enter a valid e-mail address", r"\S+@\S+\.\w+"),
        ("text", "Not a valid URL", r"https://\S+"),
        ("text", "Must be a number", r"\d+"),
        ("text", "Cannot contain spaces", r"\S+"),
        ("text", "Secret is not valid base32", r"[A-Z2-7]+"),
        ("text", "It must start with INV-", r"INV-.+"),
        ("email", "The address must end with @school.example", r"\w+@school\.example"),
        ("text", "Use the format YYYY-MM-DD", r"\d{4}-\d\d-\d\d"),
        ("text", "Invalid plate, e.g. AB-123", r"AB-123"),
        ("text", "That name already exists", r"(?!Sample text$).+"),
        ("password", "Password must contain a special character", r".*[!@#$%].*"),
        ("password", "Minimum of 16 characters", r"(?=.*[A-Z])(?=.*\d).{16,}"),
        ("password", "The PIN must be 6 digits", r"\d{6}"),
    ],
)
def test_the_next_value_meets_the_complaint(kind, complaint, accepted):
    assert re.fullmatch(accepted, Wanted(kind).refused(complaint).text())


WORDS = "at least most than between and 0 7 -3 999999999 digits characters must start end with e.g."


@given(st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4)).map(" ".join)))
def test_whatever_an_app_says_the_value_is_of_a_sane_length(complaints):
    wanted = Wanted()
    for each in complaints:
        wanted = wanted.refused(each)
        assert len(wanted.text()) <= 500


def test_a_field_that_asks_again_gets_the_same_value():
    box = Rect(0, 0, 9, 9)
    hints = ("Nickname", "Repeat it", "Town")
    fields = [View(0, "a.Field", box, enabled=True, input_type="text", hint=h) for h in hints]
    window = Window("activity", (View(-1, "a.Form", box), *fields))
    forms, widgets = Forms(()), widgets_of(Screen("a.Main", (window,)))[1:]
    forms.note_refusal(widgets, 1, "No spaces")
    texts = [each.value.text for each in forms.typing_for(widgets)]
    assert texts == ["sampletext", "sampletext", "Sample text"]

import pytest

from pinchpoint.config.setup_steps import FieldValue
from pinchpoint.devices import Screen, View, Window
from pinchpoint.explore.forms import Forms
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

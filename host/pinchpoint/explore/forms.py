"""What to type into a field."""

import re
from collections.abc import Sequence

from pinchpoint.config.setup_steps import FieldValue, Value
from pinchpoint.explore.actions import Type
from pinchpoint.explore.widgets import Widget

# Names and addresses are those reserved for examples, so nobody real is ever contacted.
SAMPLES = {
    "email": "tester@example.com",
    "password": "Secret-123",
    "url": "https://example.com/",
    "number": "12",
    "phone": "2025550123",
    "date": "01/02/2003",
    "time": "10:30",
    "text": "Sample text",
}
_TYPE_BY_WORD = {
    "email": "email",
    "mail": "email",
    "passw": "password",
    "url": "url",
    "website": "url",
    "phone": "phone",
    "mobile": "phone",
    "birth": "date",
    "date": "date",
    **dict.fromkeys(("amount", "price", "count", "quantity", "number", "port", "age"), "number"),
}


def typing_for(field: Widget, values: Sequence[FieldValue], *, submit: bool = False) -> Type:
    for value in values:
        if field.is_named(value.view):
            return Type(field.ref, Value(text=value.text, env=value.env), submit)
    return Type(field.ref, Value(text=SAMPLES.get(_kind_of(field), SAMPLES["text"])), submit)


def _kind_of(field: Widget) -> str:
    if field.view.input_type != "text":
        return field.view.input_type
    names = f"{field.view.resource_id} {field.shown_label}"
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", names)]
    hinted = (kind for start, kind in _TYPE_BY_WORD.items() for w in words if w.startswith(start))
    return next(hinted, "text")

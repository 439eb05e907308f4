"""Python source for the tests that Pinchpoint writes."""

import json
from collections.abc import Sequence

from pinchpoint.explore import Widget
from pinchpoint.scripting.views import widget_named


def literal(value: object) -> str:
    """The app chooses this text, so it must stay a literal whatever it holds."""
    if isinstance(value, str) and value.isprintable():
        return json.dumps(value, ensure_ascii=False)
    return repr(value)


def names_of(widget: Widget) -> list[str]:
    view = widget.view
    return [view.resource_id, widget.ref.label, view.hint, "" if view.input_type else view.text]


def target(widgets: Sequence[Widget], widget: Widget) -> str:
    """By the first name that `Session.find` takes for this very view, or else by its place."""
    short = widget.view.class_name.rpartition(".")[2]
    for name in filter(None, [*names_of(widget), short, widget.view.class_name]):
        if widget_named(name, widgets) is widget:
            return literal(name)
    return f"app.views()[{next(i for i, each in enumerate(widgets) if each is widget)}]"

"""A view as a script sees it. The type is the API's own, so the explorer's is free to change."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pinchpoint.devices import Details
from pinchpoint.explore import ViewRef, Widget
from pinchpoint.gestures import Rect

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_DIGITS = 3


@dataclass(frozen=True)
class View:
    """As it was when it was found. docs/api.md describes the fields."""

    class_name: str
    id: str
    text: str
    bounds: Box
    enabled: bool
    gestures: tuple[str, ...]
    _ref: ViewRef = field(repr=False)
    label: str = ""
    hint: str = ""
    error: str = ""
    clickable: bool = False
    checked: bool | None = None
    selected: bool = False
    pressed: bool = False
    # The rest are details, which stay None where the device has not told them.
    description: str | None = None
    focused: bool | None = None
    scroll: tuple[float, float] | None = None
    has_more: tuple[str, ...] | None = None
    scale: float | None = None
    translation: tuple[float, float] | None = None
    rotation: float | None = None
    alpha: float | None = None
    value: float | None = None
    image_bounds: Box | None = None

    def __repr__(self) -> str:
        names = [self.class_name.rpartition(".")[2], self.id and f"#{self.id}"]
        words = self.text or self.label or self.hint
        return f"<{printable(' '.join(filter(None, names)))}{f' {words!r}' * bool(words)}>"


Target = View | str
"""A view, or a name for one."""


def view_of(widget: Widget, gestures: tuple[str, ...], details: Details | None = None) -> View:
    view = widget.view
    return View(
        view.class_name,
        view.resource_id or (details.test_tag if details else ""),
        *(view.text, _box(view.bounds), view.enabled, gestures, widget.ref),
        label=widget.ref.label,
        hint=view.hint,
        error=view.error,
        clickable=view.clickable,
        checked=view.checked if view.checkable or view.checked else None,
        selected=view.selected,
        pressed=view.pressed,
        **(_fields_of(details) if details else {}),
    )


def widget_named(name: str, widgets: Sequence[Widget]) -> Widget | None:
    """A button wins over a title with the same words."""
    named = (each for each in widgets if goes_by(name, each))
    return min(named, key=lambda each: not each.view.clickable, default=None)


def goes_by(name: str, widget: Widget) -> bool:
    return widget.is_named(name) or is_class(name, widget.view.class_name)


def is_class(name: str, class_name: str) -> bool:
    return f".{class_name}".endswith((f".{name}", f"${name}"))


def printable(text: str) -> str:
    """An app's text must not steer the terminal."""
    return "".join(each if each.isprintable() or each in "\n\t" else " " for each in text)


def _fields_of(details: Details) -> dict[str, Any]:
    def rounded(*numbers: float) -> tuple[float, ...]:
        return tuple(round(each, _DIGITS) for each in numbers)

    x, y = details.scroll_x, details.scroll_y
    return {
        "description": details.description,
        "focused": details.focused,
        "scroll": None if x is None or y is None else (x, y),
        "has_more": details.more,
        "scale": round(details.scale_x, _DIGITS),
        "translation": rounded(details.translation_x_px, details.translation_y_px),
        "rotation": round(details.rotation, _DIGITS),
        "alpha": round(details.alpha, _DIGITS),
        "value": details.value and round(details.value, _DIGITS),
        "image_bounds": details.image and _box(details.image),
    }


def _box(rect: Rect) -> Box:
    return rect.left_px, rect.top_px, rect.right_px, rect.bottom_px

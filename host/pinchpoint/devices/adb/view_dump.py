"""Reads the XML of `uiautomator dump` as a screen. It has no listeners or custom classes."""

import re
from typing import Literal, NamedTuple

from lxml import etree

from pinchpoint.devices.adb.focus import Focus
from pinchpoint.devices.messages import Screen, View, Window
from pinchpoint.errors import DeviceError
from pinchpoint.gestures import Rect

_MAX_VIEWS = 3000
_MAX_TEXT_CHARS = 120
_BOUNDS = re.compile(r"\[(-?\d{1,6}),(-?\d{1,6})\]\[(-?\d{1,6}),(-?\d{1,6})\]")
_FIELDS = ("EditText", "AutoCompleteTextView")
_LISTS = ("ListView", "GridView", "RecyclerView")
_SIDEWAYS = ("HorizontalScrollView", "ViewPager", "Gallery")
_OPAQUE = ("WebView", "SurfaceView", "TextureView", "ComposeView")


class Dump(NamedTuple):
    screen: Screen
    turned: bool
    """Whether the display lies across its natural orientation."""


def read_dump(xml: bytes, focus: Focus) -> Dump:
    parser = etree.XMLParser(resolve_entities=False, recover=True, huge_tree=True)
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None or root.tag != "hierarchy":
        raise DeviceError("UiAutomator's dump cannot be read")
    views: list[View] = []
    pending = [(top, -1) for top in root.findall("node")[:1]]
    while pending and len(views) < _MAX_VIEWS:
        node, parent = pending.pop()
        if (view := _view(node, parent)) is not None:
            views.append(view)
            pending += [(child, len(views) - 1) for child in reversed(node.findall("node"))]
    windows = (Window(_kind(views[0], focus), tuple(views), focus.activity),) if views else ()
    screen = Screen(focus.activity, windows, dropped_views=len(pending))
    return Dump(screen, turned=root.get("rotation") in ("1", "3"))


def _kind(root: View, focus: Focus) -> Literal["activity", "dialog", "popup"]:
    if focus.title.startswith(("PopupWindow", "Pop-Up Window")):
        return "popup"
    return "activity" if root.bounds.top_px <= 0 else "dialog"


def _view(node: etree._Element, parent: int) -> View | None:
    def has(flag: str) -> bool:
        return node.get(flag) == "true"

    corners = _BOUNDS.fullmatch(node.get("bounds", ""))
    if (
        corners is None
        or min((bounds := Rect(*map(int, corners.groups()))).width, bounds.height) < 1
    ):
        return None
    name = node.get("class") or "android.view.View"
    is_field, is_list = name.endswith(_FIELDS), name.endswith(_LISTS)
    around = node.getparent()
    # A list says that it is clickable, but it is its rows that are.
    is_row = around is not None and around.get("class", "").endswith(_LISTS[:2])
    described = "" if is_field else node.get("content-desc", "")
    text, hint = node.get("text") or described, node.get("hint", "")
    return View(
        parent=parent,
        class_name=name,
        bounds=bounds,
        resource_id=node.get("resource-id", "").rpartition("/")[2],
        # An empty field gives its hint as its text.
        text="" if is_field and text == hint else text[:_MAX_TEXT_CHARS],
        enabled=has("enabled"),
        clickable=is_row or (has("clickable") and not is_list),
        long_clickable=has("long-clickable") and not is_list,
        scrolls_horizontally=has("scrollable") and name.endswith(_SIDEWAYS),
        scrolls_vertically=has("scrollable") and not name.endswith((*_SIDEWAYS, "Spinner")),
        input_type=("password" if has("password") else "text") if is_field else "",
        hint=hint[:_MAX_TEXT_CHARS],
        list=is_list,
        checkable=has("checkable"),
        checked=has("checked"),
        selected=has("selected"),
        # Every custom view goes by this name here, and nothing tells what it handles.
        opaque=name.endswith(_OPAQUE) or (name == "android.view.View" and len(node) == 0),
    )

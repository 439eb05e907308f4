"""What the page may ask. Places are in the device's pixels."""

from typing import Annotated

from msgspec import Meta, Struct

from pinchpoint.devices import Key
from pinchpoint.explore import ViewRef
from pinchpoint.scripting.fingers import MAX_MS

_Pixel = Annotated[float, Meta(ge=-1e5, le=1e5)]


class _Request(Struct, tag_field="do", tag=str.lower, kw_only=True):
    seen: tuple[str, str] = ("", "")
    """The digests of the picture and the views that the page has."""


class Look(_Request):
    """Lets the app run on."""


class Restart(_Request):
    pass


class Drag(_Request):
    """One finger, from landing to lifting. A tap is one too."""

    path: Annotated[
        list[tuple[Annotated[int, Meta(ge=0, le=MAX_MS)], _Pixel, _Pixel]],
        Meta(min_length=2, max_length=10_000),
    ]


class Pinch(_Request):
    x: _Pixel
    y: _Pixel
    factor: Annotated[float, Meta(ge=0.05, le=20)]


class Perform(_Request):
    view: ViewRef
    gesture: str


class Enter(_Request):
    view: ViewRef
    text: Annotated[str, Meta(max_length=10_000)]
    submit: bool = False
    secret: bool = False


class Press(_Request):
    key: Key


class Pick(_Request):
    view: ViewRef


class Save(_Request):
    pass


Request = Look | Restart | Drag | Pinch | Perform | Enter | Press | Pick | Save

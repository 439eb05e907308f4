"""Built-in knowledge of widgets."""

from collections.abc import Sequence

from pinchpoint.kinds import Kind

_SCROLLS = frozenset({Kind.SCROLL, Kind.FLING})
_WIDGETS = {
    "android.widget.AbsListView": _SCROLLS,
    "android.widget.ScrollView": _SCROLLS,
    "android.widget.HorizontalScrollView": _SCROLLS,
    "android.widget.Gallery": _SCROLLS,
    "android.widget.AbsSeekBar": frozenset({Kind.DRAG}),
    "android.gesture.GestureOverlayView": frozenset({Kind.SHAPE}),
}


def widget_gestures(classes: Sequence[str]) -> frozenset[Kind]:
    return next((_WIDGETS[name] for name in classes if name in _WIDGETS), frozenset())

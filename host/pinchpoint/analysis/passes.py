"""Finds touch handlers by their signatures."""

from collections.abc import Iterator, Sequence

from pinchpoint.analysis.gesture_map import Category, Component, GestureMap, Rules
from pinchpoint.apk import App, is_library
from pinchpoint.apk.archive import open_archive
from pinchpoint.apk.dex import Dex, MethodRef
from pinchpoint.config import Override
from pinchpoint.kinds import Kind

_TOUCH = ("onTouchEvent", "onTouch")


def analyze_app(
    app: App, rules: Rules = Rules.REFINED, overrides: Sequence[Override] = ()
) -> GestureMap:
    handlers = list(_handlers(app))
    owners = sorted({method.owner for method in handlers if method.name in _TOUCH})
    components = tuple(
        Component(
            name=name,
            category=Category.CUSTOM,
            gestures=(Kind.SCROLL, Kind.SCALE),
            listeners=(name,),
            library=is_library(name),
        )
        for name in owners
    )
    return GestureMap(
        package=app.package,
        rules=rules,
        components=components,
        overrides=tuple(overrides),
        handler_methods=frozenset(map(str, handlers)),
    )


def gesture_methods(app: App) -> frozenset[str]:
    return frozenset(map(str, _handlers(app)))


def _handlers(app: App) -> Iterator[MethodRef]:
    for apk in app.apks:
        with open_archive(apk) as archive:
            for _, data in archive.dex_files():
                dex = Dex(data)
                named = {index for name in _TOUCH for index in dex.methods_named(name)}
                for row in dex.classes():
                    for index, _, code in dex.class_data(row.data_offset).methods:
                        if code and index in named:
                            yield dex.method(index)

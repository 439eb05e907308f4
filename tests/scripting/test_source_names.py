"""Trace patterns and traced methods under R8's mapping."""

import pytest

from pinchpoint.apk.mapping import read_mapping
from pinchpoint.provisioning.source_names import SourceNames

MAPPING = """\
shop.zoom.Zoom -> a.a:
    1:3:void shop.Maths.clamp(float):7:9 -> a
    1:3:void zoomTo(float):20 -> a
    4:5:void attach(shop.Cart[],int):30:31 -> a
    void <init>() -> <init>
shop.Cart -> a.b:
    1:1:int total():5:5 -> b
    2:2:void shop.zoom.Merged.reset():8:8 -> c
"""


@pytest.fixture
def names(tmp_path):
    (path := tmp_path / "mapping.txt").write_text(MAPPING)
    classes = ["a.a", "a.b", "shop.Main"]
    return SourceNames(read_mapping(path, classes), classes)


@pytest.mark.parametrize(
    ("pattern", "renamed"),
    [
        ("shop.zoom", ("a.a", "a.b.c")),
        ("shop.Cart.total", ("a.b.b",)),
        ("shop.zoom.Zoom.<init>", ("a.a.<init>",)),
        ("*Main", ("shop.Main",)),
        ("shop.Maths", ("shop.Maths",)),
        ("android.view.View", ("android.view.View",)),
    ],
)
def test_a_pattern_takes_the_names_of_the_apk(names, pattern, renamed):
    assert names.patterns_for([pattern]) == renamed


def test_a_method_gets_its_name_back_by_its_parameters(names):
    assert names.of("a.a.a(F)V") == "shop.zoom.Zoom.zoomTo"
    assert names.of("a.a.a([La/b;I)V") == "shop.zoom.Zoom.attach"
    assert names.of("a.a.a()V") == "shop.zoom.Zoom.attach or shop.zoom.Zoom.zoomTo"
    assert names.of("a.b.onDraw()V") == "shop.Cart.onDraw"

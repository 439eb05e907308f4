"""Each source file of the `shapes` apps holds one way to handle gestures, and says what to expect.

`// gestures:` is for the refined rules, `// paper:` is given where the paper's rules differ, and
`// hazards:` lists the hazards.
"""

import re

import pytest

from devtools.fixtures import APPS

EXPECTATION = re.compile(r"^// (gestures|paper|hazards):(.*)", re.MULTILINE)
SHAPE_APPS = ("shapes", "shapes_libraries")

builds = pytest.mark.parametrize("minified", [False, True], ids=["plain", "minified"])


def shapes():
    for app in SHAPE_APPS:
        for source in sorted((APPS / app / "src").rglob("*.*")):
            expected = {key: set(v.split()) for key, v in EXPECTATION.findall(source.read_text())}
            if expected:
                name = ".".join(source.relative_to(APPS / app / "src").with_suffix("").parts)
                yield pytest.param(app, name, expected, id=source.stem)


def found(gesture_map, name):
    for each in gesture_map.components:
        if each.name == name:
            return set(each.gestures), set(each.hazards)
    return set(), set()


@builds
@pytest.mark.parametrize(("app", "name", "expected"), list(shapes()))
def test_shape(app, name, expected, minified, map_of):
    gestures, hazards = found(map_of(app, "refined", minified), name)
    assert gestures == expected["gestures"]
    assert hazards == expected.get("hazards", set())
    by_the_paper, _ = found(map_of(app, "paper", minified), name)
    assert by_the_paper == expected.get("paper", expected["gestures"])


@builds
@pytest.mark.parametrize("app", SHAPE_APPS)
def test_nothing_is_skipped_and_every_claim_has_evidence(app, minified, map_of):
    gesture_map = map_of(app, "refined", minified)
    assert gesture_map.skipped == ()
    for each in gesture_map.components:
        assert {e.gesture or e.hazard for e in each.evidence} == {*each.gestures, *each.hazards}


@builds
def test_only_what_cannot_be_followed_is_assumed(minified, map_of):
    components = map_of("shapes", "refined", minified).components
    assumed = {c.name for c in components for each in c.evidence if each.basis == "assumed"}
    assert assumed == {"example.shapes.detectors.Untraceable", "example.shapes.handwritten.Escapes"}


def test_the_four_categories(map_of):
    categories = {c.name.rpartition(".")[2]: c.category for c in map_of("shapes").components}
    assert [categories[n] for n in ("InField", "Pans", "PlainList", "Overlay")] == [1, 2, 3, 4]


def test_minifying_really_merges_and_renames(map_of):
    plain, minified = (map_of("shapes_libraries", "refined", each) for each in (False, True))
    recycler_view = "androidx.recyclerview.widget.RecyclerView"
    assert plain.knows(recycler_view) and not minified.knows(recycler_view)
    rules = {e.rule for each in minified.components if each.library for e in each.evidence}
    assert "built in: RecyclerView" in rules
    lambdas = [
        set(each.listeners)
        for each in map_of("shapes", "refined", True).components
        if ".LambdaFor" in each.name
    ]
    assert set.intersection(*lambdas)


def test_compose_calls_give_their_gestures_to_the_compose_view(map_of):
    gesture_map = map_of("shapes_libraries")
    assert found(gesture_map, "example.compose.Taps")[0] == {"double_tap"}
    assert found(gesture_map, "example.compose.Zoom")[0] == {"scroll", "scale", "multi_touch"}
    on_the_view = gesture_map.for_view(["androidx.compose.ui.platform.AndroidComposeView"], [], "")
    assert on_the_view == {"double_tap", "scroll", "scale", "multi_touch"}


def test_minified_compose_keeps_its_gestures_as_assumed(map_of):
    gesture_map = map_of("shapes_libraries", "refined", True)
    (view,) = (c for c in gesture_map.components if any("Compose" in e.rule for e in c.evidence))
    assert gesture_map.for_view([view.name], [], "") >= {"double_tap", "scale", "multi_touch"}
    assert {each.basis for each in view.evidence if "Compose" in each.rule} == {"assumed"}
    assert "Compose code is minified" in gesture_map.warnings[0]

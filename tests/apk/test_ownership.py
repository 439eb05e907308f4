"""The parts that tell an app's own code from renamed libraries'."""

import random
from itertools import product

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.apk import Libraries, libraries_of, open_app
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.code_graph import Part
from pinchpoint.apk.made_up_names import in_order_made, nameless_packages, package_of, short_name
from pinchpoint.apk.mapping import read_mapping
from pinchpoint.apk.mentions import mentions_in
from pinchpoint.apk.min_cut import Cut
from pinchpoint.apk.program import Program
from pinchpoint.apk.strangers import strangers_among
from pinchpoint.errors import InputError

MAPPING = """\
# compiler: R8
androidx.core.Holder -> a.a:
    int count -> a
    1:3:int kotlin.Inlined.twice(int):7:9 -> b
    1:3:void example.MainKt.show(int):20 -> b
    1:2:void clear():5:6 -> c
example.Gone -> R8$$REMOVED$$CLASS$$0:
"""


def test_an_app_that_is_not_minified_goes_by_its_names():
    assert libraries_of(open_app(fixture_apk("shapes_libraries"))) == Libraries()


def test_renamed_widgets_are_libraries_and_the_apps_listeners_are_not():
    app = open_app(fixture_apk("shapes_libraries", minified=True))
    program, libraries = Program(app), libraries_of(app)
    (recycler_view,) = {
        each.method.ref.owner for each in program.loads_of_text("RecyclerView has no LayoutManager")
    }
    assert libraries.is_library(recycler_view) and not Libraries().is_library(recycler_view)
    assert not libraries.is_library("example.jetpack.DragsRows")
    assert 0 < libraries.ownership.own_share < 0.2


def test_the_quick_scan_sees_the_calls_and_strings_that_decoding_does():
    program = Program(open_app(fixture_apk("shapes_libraries", minified=True)))
    for each in program.classes.values():
        _, found = mentions_in(each.dex, [row[2] for row in each.method_rows if row[2]])
        code = [i for method in each.methods.values() for i in method.code.instructions]
        for operands, look_up, op in (
            (found.methods, each.dex.method, Op.INVOKE),
            (found.strings, each.dex.string, Op.STRING),
        ):
            scanned = [look_up(int.from_bytes(n, "little")) for n in operands if n]
            assert scanned == [i.operand for i in code if i.op is op]


@pytest.mark.parametrize("seed", range(30))
def test_no_split_costs_less_than_the_cut(seed):
    chance = random.Random(seed)
    leanings = [chance.randint(-9, 9) for _ in range(7)]
    ties = [(*chance.sample(range(7), 2), *chance.choices(range(7), k=2)) for _ in range(10)]

    def cost(high):
        alone = sum(abs(n) for n, side in zip(leanings, high, strict=True) if side != (n > 0))
        return alone + sum(up if high[b] else down for a, b, up, down in ties if high[a] != high[b])

    cut = Cut(leanings)
    for tie in ties:
        cut.tie(*tie)
    assert cost(cut.high_side()) == min(map(cost, product((False, True), repeat=7)))


def test_a_made_up_class_is_shown_with_its_package():
    methods = ("m3.c.invoke(Ljava/lang/Object;)V", "com.example.Zoom$1.onScale(F)Z")
    assert [short_name(each) for each in methods] == ["m3.c.invoke", "Zoom$1.onScale"]


def test_short_names_in_the_apps_or_a_librarys_package_are_not_nameless():
    renamed = [f"b0.{name}" for name in "abcdefghijkl"]
    named = ["com.app.ui.a", "com.app.a.b", "androidx.lifecycle.x", "org.chart.a", "org.chart.Pie"]
    assert nameless_packages([*renamed, *named], "com.app") == {"b0": renamed}


@pytest.mark.parametrize("names", [["z", "A", "a0", "Z0", "a1"], ["a", "z", "aa", "ab", "ba"]])
def test_names_are_ordered_as_r8_or_proguard_made_them(names):
    assert in_order_made(reversed(names)) == names


def test_a_method_belongs_to_its_outermost_frame(tmp_path):
    (tmp_path / "mapping.txt").write_text(MAPPING)
    origins = read_mapping(tmp_path / "mapping.txt", {"a.a"}).method_origins("a.a")
    assert origins == {"b": {"example.MainKt": 3}, "c": {"androidx.core.Holder": 2}}


@pytest.mark.parametrize("seed", range(50))
def test_a_damaged_mapping_is_read_or_refused(seed, tmp_path):
    chance, data = random.Random(seed), bytearray(MAPPING.encode())
    for _ in range(8):
        data[chance.randrange(len(data))] = chance.choice(b"\xff\0\n :->()a")
    (tmp_path / "mapping.txt").write_bytes(data)
    try:
        mapping = read_mapping(tmp_path / "mapping.txt", {"a.a"})
    except InputError as error:
        assert "give --mapping" in str(error)
    else:
        assert all(isinstance(mapping.method_origins(name), dict) for name in mapping.classes)


def test_a_library_with_no_fingerprints_is_known_by_its_strings_and_by_never_calling_the_app():
    activity = Part("example.Main")
    helper, model = Part("b.a"), Part("d.a")
    reporter = Part("a.a", uses=[helper], constants={"io.sentry.dsn", "io/sentry/Hub"})
    screen = Part("c.a", uses=[activity, reporter, model], constants=reporter.constants)
    own = {helper, model, reporter, screen}
    found = strangers_among(own, [activity], lambda e: package_of(e.class_name), lambda _: False)
    assert found == {reporter, helper}

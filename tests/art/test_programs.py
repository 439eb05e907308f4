"""Generated programs do the same on ART, on ART when woven, and translated for the desktop.

`python -m tests.art.generated.program SEED` prints one. A disagreement that they find is cut down
to a case in `tests/art/smali`.
"""

import re
from itertools import zip_longest

import pytest

from devtools.dextools import with_code
from devtools.fixtures import fixture_apk
from pinchpoint.apk import open_app
from pinchpoint.coverage import Meter, Woven
from pinchpoint.coverage.weaving import ProbeChoice, translate_with_probes
from pinchpoint.toolchain.weaver import translate
from tests.art.generated.program import name_of, program
from tests.art.support import by_name, on_art, on_jvm, verdicts
from tests.weaver.support import dex_of, woven_copy

QUICK, FULL, PER_DEX = 100, 1000, 250

pytestmark = pytest.mark.timeout(3600)


@pytest.fixture(scope="module")
def sources(request, full):
    first = request.config.getoption("seed", 0)
    return {
        name_of(seed): program(seed) for seed in range(first, first + (FULL if full else QUICK))
    }


@pytest.fixture(scope="module")
def apk(art, sources, tmp_path_factory):
    folder, texts = tmp_path_factory.mktemp("programs"), list(sources.values())
    starts = range(0, len(texts), PER_DEX)
    dex_files = [dex_of(texts[at : at + PER_DEX], folder / str(at)) for at in starts]
    return with_code(fixture_apk("pinch_crash"), folder / "app.apk", *dex_files)


@pytest.fixture(scope="module")
def woven(apk):
    return woven_copy(apk, apk.with_name("woven"), ProbeChoice(for_jvm=True))


@pytest.fixture(scope="module")
def expected(art, apk, sources):
    return by_name(on_art(art, apk, apk.with_name("plain"), "Cases", *sources))


@pytest.fixture(scope="module")
def woven_run(art, woven, apk, sources):
    data = apk.with_name("probed")
    return by_name(on_art(art, woven.apks[0], data, "Cases", *sources)), covered(woven, data)


def covered(woven, data):
    meter = Meter(woven, data / "probes")
    meter.poll()
    return {
        f"{each.name}.{result.method.name}": (list(result.ran), result.branches)
        for package in meter.snapshot().packages()
        for each in package.classes
        for result in each.methods
    }


def differences(expected, got):
    """For each program, the last thing that both showed, then ART's next and the other's."""
    found = {}
    for name in expected:
        pairs = list(zip_longest(*(["", *each[name].split("|")] for each in (expected, got))))
        if at := next((i for i, (one, other) in enumerate(pairs) if one != other), 0):
            found[name] = pairs[at - 1][0], *pairs[at]
    return found


def test_the_programs_are_valid_and_weaving_keeps_their_verdicts(art, apk, woven, tmp_path):
    before, rejected = verdicts(art, apk, tmp_path)
    after, rejected_woven = verdicts(art, woven.apks[0], tmp_path)
    assert rejected == rejected_woven == {}
    assert not [name for name, verdict in before.items() if "access checks" in verdict]
    assert {name: (was, after[name]) for name, was in before.items() if after[name] != was} == {}


def test_the_programs_reach_what_they_are_for(sources, expected, woven_run, counts):
    shown = "|".join(expected.values())
    for word in (
        "Arithmetic",
        "IndexOutOfBounds",
        "ClassCast",
        "NullPointer",
        "InInitializer",
        "NaN",
    ):
        assert word in shown
    ran = [each for instructions, _ in woven_run[1].values() for each in instructions]
    assert sum(ran) > len(ran) / 5
    mnemonics = set(re.findall(r"(?m)^    (\S+)", "".join(sources.values())))
    assert len(mnemonics) > 200
    counts["kinds of instruction in the generated programs"] = len(mnemonics)
    counts["of their instructions ran"] = sum(ran)


def test_woven_and_translated_programs_do_as_on_art(apk, sources, expected, woven_run, counts):
    translated = by_name(on_jvm(translate([apk]), apk.parent, "Cases", *sources))
    wrong = differences(expected, woven_run[0]), differences(expected, translated)
    counts["generated programs agree three ways"] = len(sources.keys() - {*wrong[0], *wrong[1]})
    assert wrong == ({}, {})


def test_the_desktops_probes_count_what_arts_do(apk, sources, expected, woven_run, tmp_path):
    classes, probe_map = translate_with_probes(open_app(apk))
    assert differences(expected, by_name(on_jvm(classes, tmp_path, "Cases", *sources))) == {}
    on_desktop = covered(Woven((), probe_map), tmp_path)
    assert [name for name, counted in woven_run[1].items() if on_desktop[name] != counted] == []

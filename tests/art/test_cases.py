"""The weaver's cases, and those cut down from generated programs, run on ART as they say."""

import re

import pytest

from pinchpoint.coverage import Meter
from pinchpoint.coverage.weaving import ProbeChoice
from pinchpoint.toolchain.weaver import translate
from tests.art.support import HERE, by_name, on_art, on_jvm
from tests.weaver.support import (
    apk_of,
    cases_in,
    expected_counts,
    expected_result,
    measured_counts,
    woven_copy,
)

PROBES = cases_in("probes")
DISAGREED = {file.stem: file.read_text() for file in sorted((HERE / "smali").glob("*.smali"))}


@pytest.fixture(scope="module")
def apk(art, tmp_path_factory):
    return apk_of([*PROBES.values(), *DISAGREED.values()], tmp_path_factory.mktemp("cases"))


@pytest.fixture(scope="module")
def woven(apk):
    return woven_copy(apk, apk.with_name("woven"), ProbeChoice())


@pytest.fixture(scope="module")
def results(art, apk, woven):
    return by_name(on_art(art, woven.apks[0], apk.parent, "Cases", *PROBES, *DISAGREED))


@pytest.fixture(scope="module")
def coverage(apk, woven, results):
    meter = Meter(woven, apk.with_name("probes"))
    meter.poll()
    return meter.snapshot()


@pytest.fixture(scope="module")
def translated(apk):
    return by_name(on_jvm(translate([apk]), apk.parent, "Cases", *DISAGREED))


@pytest.mark.parametrize("name", PROBES)
def test_a_woven_case_gives_its_result_and_exact_counts(name, results, coverage, counts):
    assert results[name] == expected_result(PROBES[name])
    assert measured_counts(coverage, name) == expected_counts(PROBES[name])
    counts["probe cases have exact counts"] += 1


@pytest.mark.parametrize("name", DISAGREED)
def test_a_disagreement_is_mended_or_as_its_case_says(name, results, translated, counts):
    remaining = re.findall(r"(?m)^# on the desktop: (.*)$", DISAGREED[name])
    assert results[name] == expected_result(DISAGREED[name])
    assert [translated[name]] == (remaining or [results[name]])
    counts[f"cases of disagreement {'still differ' if remaining else 'now agree'}"] += 1

"""Each file of `smali/probes` is a rule of ART's verifier, or a shape that is hard to count."""

import re

import pytest

from devtools.dextools import class_faults, dex_faults
from pinchpoint.coverage.weaving import ProbeChoice
from pinchpoint.toolchain.weaver import translate
from tests.weaver.support import (
    apk_of,
    cases_in,
    dexdump,
    expected_counts,
    expected_result,
    measured_counts,
    run_cases,
    run_woven,
    woven_copy,
)

CASES = cases_in("probes")
FORBIDDEN = re.compile(r"# a probe here: (.*)")


@pytest.fixture(scope="module")
def apk(tmp_path_factory):
    return apk_of(CASES.values(), tmp_path_factory.mktemp("cases"))


@pytest.fixture(scope="module")
def woven(apk):
    return woven_copy(apk, apk.with_name("woven"), ProbeChoice())


@pytest.fixture(scope="module")
def run(woven, tmp_path_factory):
    return run_woven(woven, CASES, tmp_path_factory.mktemp("probes"))


@pytest.fixture(scope="module")
def faults(apk, woven):
    return dex_faults(apk, woven.apks[0])


@pytest.fixture(scope="module")
def naive_faults(apk, tmp_path_factory):
    probe = "invoke-static {}, Lio/pinchpoint/woven/Probe;->hit()V"
    sources = [FORBIDDEN.sub(probe, source) for source in CASES.values()]
    return dex_faults(apk, apk_of(sources, tmp_path_factory.mktemp("naive")))


def test_the_cases_hold_without_probes(apk):
    expected = {name: expected_result(source) for name, source in CASES.items()}
    assert run_cases(translate([apk]), CASES) == expected


@pytest.mark.parametrize("name", CASES)
def test_woven_code_keeps_the_verifiers_rules(name, faults):
    assert [fault for fault in faults if f"/{name};" in fault or "->" not in fault] == []


@pytest.mark.parametrize("name", [name for name in CASES if FORBIDDEN.search(CASES[name])])
def test_the_check_sees_a_probe_that_breaks_the_rule(name, naive_faults):
    (complaint,) = FORBIDDEN.findall(CASES[name])
    assert any(f"/{name};" in fault and complaint in fault for fault in naive_faults)


@pytest.mark.parametrize("name", CASES)
def test_woven_code_gives_the_same_result_and_exact_counts(name, run):
    results, coverage = run
    assert results[name] == expected_result(CASES[name])
    assert measured_counts(coverage, name) == expected_counts(CASES[name])


def test_dexdump_and_asm_accept_the_woven_code(woven):
    assert "Lio/pinchpoint/woven/Probe;.hit" in dexdump(woven.apks[0])
    assert class_faults(translate(woven.apks)) == []


def test_method_probes_tell_only_which_methods_ran(apk, tmp_path):
    woven = woven_copy(apk, tmp_path / "woven", ProbeChoice(per_instruction=False))
    results, coverage = run_woven(woven, CASES, tmp_path)

    summary = coverage.summary()
    entered = [rows[0][0] for each in CASES.values() for rows in expected_counts(each).values()]
    assert summary["method"] == {"covered": sum(entered), "total": len(entered)}
    assert coverage.probe_map.probes == len(entered) > sum(entered)
    assert summary["instruction"] is None
    assert results == {name: expected_result(source) for name, source in CASES.items()}
    assert dex_faults(apk, woven.apks[0]) == []

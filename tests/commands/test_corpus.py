"""The bug corpus, on one seed. `scripts/bench corpus` has the other seeds and strategies."""

import pytest

from devtools.corpus import BUGS, PACKAGE, corpus_apk
from devtools.corpus_runs import MAX_STEPS, hunting_ground
from devtools.corpus_tests import run_tests, write_tests
from pinchpoint.findings import run_replay, triage
from tests.support.cli import pinchpoint


@pytest.mark.full
async def test_every_bug_is_found_and_shrinks_to_one_gesture_that_its_twin_survives(tmp_path):
    findings = {}
    async with hunting_ground(corpus_apk(fixed=False)) as ground:
        for bug in BUGS:
            hunt = await ground.hunt(f"{PACKAGE}.{bug}")
            assert hunt.findings.of_app, bug
            (findings[bug],) = hunt.findings.of_app.values()
        await triage(findings.values(), ground.device)
    assert {
        bug: (each.replay.signature.exception, each.status, len(each.replay.steps))
        for bug, each in findings.items()
    } == {bug: (exception, "confirmed", 1) for bug, exception in BUGS.items()}

    async with hunting_ground(corpus_apk(fixed=True)) as twin:
        for bug, finding in findings.items():
            result = await run_replay(finding.replay, twin.device)
            assert (result.steps_done, result.failure) == (1, None), bug
            hunt = await twin.hunt(f"{PACKAGE}.{bug}")
            assert (hunt.findings.of_app, hunt.findings.limitations) == ({}, {}), bug
            assert hunt.steps < MAX_STEPS

    write_tests(findings.values(), tmp_path / "run")
    on_bug, on_twin = (run_tests(tmp_path / "run", corpus_apk(fixed=f)) for f in (False, True))
    for bug, finding in findings.items():
        assert "AppCrashed" in on_bug[finding.id] and BUGS[bug] in on_bug[finding.id], bug
        assert on_twin[finding.id] == "", bug


@pytest.mark.full
def test_one_run_finds_them_all_when_they_share_an_app(tmp_path):
    flags = ("--hooks", "woven", "--max-steps", 1500, "--triage-time", 0)
    run = pinchpoint("explore", corpus_apk(fixed=False), *flags, out=tmp_path / "run")
    assert sorted(each["exception"] for each in run.summary["findings"]) == sorted(BUGS.values())

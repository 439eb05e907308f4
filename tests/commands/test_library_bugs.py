"""Real crashes in released libraries are found, and the releases that fixed them survive them."""

from functools import partial

import pytest

from devtools.library_bugs import ALL, LIBRARY_BUGS, library_bug_apk
from pinchpoint.findings import run_replay
from pinchpoint.runs import read_replay
from tests.support.cli import pinchpoint
from tests.support.live import live_device

pytestmark = pytest.mark.full
each_bug = pytest.mark.parametrize("bug", LIBRARY_BUGS.values(), ids=LIBRARY_BUGS)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    flags = ("--max-steps", 500, "--triage-time", "0s", "--fail-on", "any")
    cheaply = ("--hooks", "off", "--no-probes", "--no-lifecycle")
    out = tmp_path_factory.mktemp("library_bugs") / "run"
    return pinchpoint("explore", library_bug_apk(ALL, fixed=False), *flags, *cheaply, out=out)


@pytest.fixture(scope="module")
def fixed():
    with live_device(library_bug_apk(ALL, fixed=True), hooks="off", probes=False) as live:
        yield live


def findings_of(bug, run):
    return [
        finding
        for finding in run.summary["findings"]
        if finding["exception"] == bug.exception
        and bug.frame in (run.out / "findings" / finding["id"] / "stack.txt").read_text()
    ]


@each_bug
def test_the_bug_is_found_in_the_faulty_release(bug, run):
    assert findings_of(bug, run)


def test_nothing_else_is_reported(run):
    expected = [each for bug in LIBRARY_BUGS.values() for each in findings_of(bug, run)]
    assert [each for each in run.summary["findings"] if each not in expected] == []
    assert run.summary["limitations"] == []
    assert run.code == 1


@each_bug
def test_the_fixed_release_survives_the_same_steps(bug, run, fixed):
    replay = read_replay(run.out / findings_of(bug, run)[0]["replay"])
    result = fixed.run(partial(run_replay, seeking=True), replay, fixed.device)
    assert (result.failure, result.steps_done) == (None, len(replay.steps))

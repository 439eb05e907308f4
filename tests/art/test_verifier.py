"""Every DEX file that goes onto a phone passes ART's verifier, and weaving changes no verdict."""

from collections import Counter

import pytest

from devtools.fixtures import fixture_apk
from devtools.samples import SAMPLES, sample_apk
from pinchpoint.apk import open_app
from pinchpoint.coverage.weaving import ProbeChoice, weave
from pinchpoint.toolchain.built import built
from tests.art.support import verdicts
from tests.weaver.support import apk_of, cases_in
from tests.weaver.test_probes import FORBIDDEN

CASES = cases_in("probes")
# ART's verdict on these misplaced probes is as without them. Its rule is for its compiler's sake.
TOLERATED = {"LockEntry", "LockRelease", "LockPairs"}
QUICK_APPS = {"pinch_crash": lambda: fixture_apk("pinch_crash"), "a2dp": lambda: sample_apk("a2dp")}


def pytest_generate_tests(metafunc):
    if "app" in metafunc.fixturenames:
        apps = dict(QUICK_APPS)
        if metafunc.config.getoption("full"):
            apps |= {name: lambda name=name: sample_apk(name) for name in SAMPLES}
        if folder := metafunc.config.getoption("apps", None):
            if not (apks := sorted(folder.glob("*.apk"))):
                raise pytest.UsageError(f"{folder} has no APKs; give --apps a folder of them")
            apps |= {apk.name: lambda apk=apk: apk for apk in apks}
        metafunc.parametrize("app", apps.values(), ids=list(apps))


def changes_by_weaving(art, apk, folder, probes, traced=""):
    """The verdicts on the original, and those that are new or different and not sound."""
    (folder / "woven").mkdir()
    woven = weave(
        open_app(apk), folder / "woven", probes=probes, hooks=True, key=None, traced=traced
    )
    before, _ = verdicts(art, apk, folder)
    after, reasons = verdicts(art, woven.apks[0], folder)
    woven.apks[0].unlink()
    changed = {
        name: (before.get(name), after.get(name), reasons.get(name))
        for name in before.keys() | after.keys()
        if after.get(name) != before.get(name, "sound")
    }
    assert "pinchpoint.core.Agent" in after
    return before, changed


@pytest.mark.parametrize("name", ["core.dex", "doctor.apk"])
def test_our_own_code_is_sound(art, name, tmp_path, counts):
    """The core holds the shell helper too."""
    found, _ = verdicts(art, built(name), tmp_path)
    assert {"pinchpoint.core.SystemInput", "io.pinchpoint.doctor.Main"} & found.keys()
    assert {each: verdict for each, verdict in found.items() if verdict != "sound"} == {}
    counts["classes of the core, the shell helper and the doctor app are sound"] += len(found)


@pytest.mark.timeout(1800)
def test_weaving_probes_and_hooks_keeps_each_verdict(art, app, tmp_path, counts):
    before, changed = changes_by_weaving(art, app(), tmp_path, ProbeChoice())
    assert changed == {}
    kinds = Counter(before.values())
    assert kinds["sound"] > len(before) / 2
    counts["apps woven with probes and hooks"] += 1
    counts["of their classes keep their verdict"] += len(before)
    counts["of those cannot be linked here, woven or not"] += kinds["unlinked"] + kinds["shadowed"]


@pytest.mark.parametrize("per_instruction", [True, False])
def test_weaving_traces_too_keeps_the_verdicts_on_the_hard_cases(art, per_instruction, tmp_path):
    apk = apk_of(CASES.values(), tmp_path)
    probes = ProbeChoice(per_instruction=per_instruction)
    before, changed = changes_by_weaving(art, apk, tmp_path, probes, traced=".*")
    assert changed == {}
    assert "rejected" not in before.values()


def test_misplaced_probes_are_rejected(art, tmp_path, counts):
    misplaced = {name for name, source in CASES.items() if FORBIDDEN.search(source)}
    probe = "invoke-static {}, Ljava/lang/Thread;->yield()V"
    apk = apk_of([FORBIDDEN.sub(probe, CASES[name]) for name in misplaced], tmp_path)
    _, rejected = verdicts(art, apk, tmp_path)
    assert rejected.keys() == {f"cases.{name}" for name in misplaced - TOLERATED}
    counts["misplaced probes are rejected, as a control"] = len(rejected)

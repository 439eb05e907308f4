from pathlib import Path
from types import SimpleNamespace

from pinchpoint.explore import Start
from pinchpoint.findings import Findings, triage
from pinchpoint.options import Desktop
from tests.support.fake_device import FakeDevice, explore

APP = SimpleNamespace(package="a", path=Path("a.apk"), sha256="0", apks=())
PAGES = {"home": {"Idle": "", "Detour": "b", "A": "a"}, "a": {"Boom": "crash"}, "b": {"X": ""}}


async def finding_in(pages):
    findings = Findings(APP, Start("home"), Desktop())
    for _, history in (await explore(FakeDevice(pages))).failures:
        findings.judge(history, "desktop")
    (finding,) = findings.of_app.values()
    return finding


def labels(finding):
    return [getattr(step.action, "view", step.action) for step in finding.replay.steps]


async def test_a_crash_that_recurs_is_confirmed_without_its_detours():
    finding = await finding_in(PAGES)
    assert (finding.status, len(finding.replay.steps)) == ("unconfirmed", 6)
    await triage([finding], FakeDevice(PAGES))
    assert finding.status == "confirmed"
    assert [view.label for view in labels(finding)] == ["A", "Boom"]


async def test_a_detour_that_the_crash_needs_is_kept():
    def pages(name):
        since_launch = device.log[len(device.log) - device.log[::-1].index("launch") :]
        return PAGES[name] | ({"Boom": ""} if name == "a" and "Idle" not in since_launch else {})

    finding = await finding_in(PAGES)
    device = FakeDevice(pages)
    await triage([finding], device)
    assert (finding.status, labels(finding)[0].label) == ("confirmed", "Idle")


async def test_a_crash_that_does_not_recur_stays_unconfirmed():
    finding = await finding_in(PAGES)
    await triage([finding], FakeDevice(PAGES | {"a": {"Boom": ""}}))
    assert finding.status == "unconfirmed"


async def test_the_same_crash_twice_is_one_finding():
    finding = await finding_in({"home": {"One": "crash", "Two": "crash"}})
    assert finding.occurrences == 2


async def test_a_crash_that_recurs_only_now_and_then_is_flaky():
    finding = await finding_in(PAGES)
    device = FakeDevice(
        lambda name: {"Boom": ""} if name == "a" and device.launches % 3 else PAGES[name]
    )
    await triage([finding], device)
    assert finding.status == "flaky"


async def test_a_crash_that_recurs_only_once_more_is_not_called_confirmed():
    finding = await finding_in(PAGES)
    device = FakeDevice(
        lambda name: {"Boom": ""} if name == "a" and device.launches > 1 else PAGES[name]
    )
    await triage([finding], device)
    assert finding.status == "flaky"

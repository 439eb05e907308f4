"""A plugin's rules, on a fake device. tests/comparison/test_twins.py has one on a real app."""

from contextlib import asynccontextmanager

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.commands.explore import explore
from pinchpoint.engine import jobs
from pinchpoint.errors import InputError
from tests.scripting.test_scripts import HOME, FakeProvider
from tests.support.fake_device import FakeDevice

PAGES = {
    HOME: {"Idle": "", "Hall": "hall"},
    "hall": {"Rest": "", "Lamp": "lamp"},
    "lamp": {"On": "=lit", "Smash": "crash", **{f"Dim {name}": "" for name in "abcdefghijklmnop"}},
    "lit": {"Off": ""},
}


class Provider(FakeProvider):
    def __init__(self):
        super().__init__()
        self.device = FakeDevice(PAGES)

    @asynccontextmanager
    async def without_hooks(self):
        yield FakeDevice(PAGES)


@pytest.fixture
def run(tmp_path, monkeypatch):
    def with_rule(body, when='"On"', **options):
        monkeypatch.setattr(jobs, "provider_for", lambda *_: Provider())
        head = f"import os\nfrom pinchpoint.scripting import rule\n@rule(when={when})\n"
        (plugin := tmp_path / "rules.py").write_text(f"{head}def lamp(app):\n    {body}\n")
        given = {"max_steps": 80, "lifecycle": False, "rules": "paper"} | options
        return explore(fixture_apk("pinch_crash"), tmp_path / "run", plugin=str(plugin), **given)

    return with_rule


@pytest.mark.parametrize("strategy", ["guided", "dfs"])
def test_a_broken_rule_is_shrunk_to_the_way_there_and_fails_the_run(run, strategy, tmp_path):
    summary = run('app.tap("On"); app.tap("Off"); app.expect("On")', strategy=strategy)
    (broken,) = summary["glitches"]
    assert (broken["rule"], broken["status"], broken["steps"]) == (True, "confirmed", 3)
    assert any(each.startswith("The broken rule lamp") for each in summary["verdict_reasons"])
    assert summary["findings"], "the strategy has still tried the buttons of that screen"


def test_a_rule_is_checked_again_but_leaves_most_steps_to_the_strategy(run):
    summary = run('app.tap("Dim a"); app.tap("Dim b")', strategy="dfs")
    (tally,) = summary["rules"]
    assert 2 < tally["held"] <= summary["steps"] / 8 + 1


@pytest.mark.parametrize(
    ("body", "obstacle"),
    [('app.tap("Switch")', "no view is named"), ('app.tap("Smash"); assert app.activity', "ended")],
)
def test_a_rule_that_cannot_finish_is_not_broken(run, body, obstacle):
    summary = run(body)
    (tally,) = summary["rules"]
    assert (summary["glitches"], tally["held"], tally["broken"]) == ([], 0, 0)
    assert obstacle in tally["last_obstacle"]


@pytest.mark.parametrize(
    ("body", "when", "says"),
    [
        ("1 / 0", '"On"', "lamp failed at line 5 .ZeroDivisionError"),
        ("pass", 'lambda app: app.tap("Idle")', "precondition of lamp takes a step"),
        ("pass", "None", "line 3 .*needs a precondition"),
    ],
)
def test_a_mistake_in_a_rule_is_named(run, body, when, says):
    with pytest.raises(InputError, match=says):
        run(body, when)


def test_a_secret_in_a_rules_variable_is_masked(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PIN", "Tr0ub4dor")
    field = [{"view": "pin", "env": "PIN"}]
    (broken,) = run('pin = os.environ["PIN"]; assert not pin', field=field)["glitches"]
    assert broken["message"].endswith("as pin is '***'")
    files = (each for each in (tmp_path / "run").rglob("*") if each.is_file())
    assert not any(b"Tr0ub4dor" in each.read_bytes() for each in files)

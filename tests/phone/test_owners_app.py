"""No input reaches an app that holds its owner's data, unless a flag says so."""

import json
import re
from pathlib import Path
from unittest import mock

import pytest
import trio

from devtools.fixtures import fixture_apk
from pinchpoint.apk import open_app
from pinchpoint.commands.explore import explore
from pinchpoint.commands.monkey import monkey
from pinchpoint.commands.replay import replay
from pinchpoint.commands.study import study
from pinchpoint.commands.validate import validate
from pinchpoint.devices.adb.packages import Package
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.options import Options
from pinchpoint.provisioning import provider_for
from pinchpoint.scripting import open_device
from tests.phone.adb_server import SERIAL
from tests.phone.simulated import signed, simulated_phone
from tests.support.cli import pinchpoint
from tests.support.live import live_device
from tests.support.serving import server_process

LAB = "example.lab"
REFUSAL = r"example\.lab was already on test-phone.*--reset-app.*--attach"
READING = re.compile(r"getprop |pm path |sha256sum |dumpsys package ")


@pytest.fixture
def phone():
    with simulated_phone() as simulated:
        yield simulated


@pytest.fixture(scope="module")
def apk():
    return signed(fixture_apk("lab"))[0]


@pytest.fixture
def owned(phone, apk):
    phone.install([apk]).data.add("letters")
    return phone


def changes(phone):
    return [line for line in phone.server.commands if not READING.match(line)]


def replay_file(apk, folder):
    (released,) = Path(__file__).parents[1].glob("released/format-1/findings/*/replay.json")
    stored = json.loads(released.read_text()) | {"app": str(apk), "package": LAB}
    (folder / "replay.json").write_text(json.dumps(stored))
    return folder / "replay.json"


def script(apk, out):
    with open_device(apk, out=out, device=SERIAL):
        pass


COMMANDS = {
    "explore": lambda apk, out: explore(apk, out, device=SERIAL),
    "by name": lambda _, out: explore(LAB, out, device=SERIAL, hooks="off"),
    "monkey": lambda apk, out: monkey(apk, 5, out, device=SERIAL),
    "system monkey": lambda apk, out: explore(apk, out, device=SERIAL, system_monkey=True),
    "validate": lambda apk, out: validate(apk, out, device=SERIAL),
    "replay": lambda apk, out: replay(replay_file(apk, out.parent), device=SERIAL),
    "study": lambda apk, out: study("paper", out, apps=[apk], device=SERIAL),
    "script": script,
}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_refused_before_anything_is_touched(owned, apk, tmp_path, command):
    with pytest.raises(InputError, match=REFUSAL):
        COMMANDS[command](apk, tmp_path / "out")
    assert changes(owned) == []
    assert not list((tmp_path / "out").glob("**/summary.json"))


def test_a_server_refuses_too(owned, apk, tmp_path):
    with server_process("--device", SERIAL, "--reset-app") as server:
        run = pinchpoint("explore", apk, "--device", server.url, out=tmp_path / "run")
    assert run.code == 2
    assert re.search(REFUSAL, run.stderr.splitlines()[-1])
    assert changes(owned) == []


def test_an_app_that_arrives_after_the_first_look_is_refused(phone, apk):
    devices = provider_for(open_app(apk), Options(device=SERIAL), ())
    phone.install([apk])

    async def confirm():
        async with devices.without_hooks():
            pytest.fail("it was opened")

    with pytest.raises(InputError, match=REFUSAL):
        trio.run(confirm)
    assert changes(phone) == []


def test_data_that_outlived_its_app_is_the_owners_too(phone, apk):
    phone.packages.kept_data[LAB] = {"letters"}
    with pytest.raises(InputError, match=REFUSAL), live_device(apk, device=SERIAL):
        pass
    with live_device(apk, device=SERIAL, hooks="off", reset_app=True) as lab:
        lab.launch()
        assert phone.packages[LAB].data == set()
    assert not phone.packages.installed


def test_what_a_run_could_not_remove_is_ours_until_someone_installs_it_anew(phone, apk):
    def leave_behind():
        stuck = mock.patch.object(Package, "uninstall", side_effect=DeviceError("no cable"))
        with stuck, live_device(apk, device=SERIAL, hooks="off"):
            pass
        assert LAB in phone.packages.installed

    leave_behind()
    with live_device(apk, device=SERIAL, hooks="off"):
        pass
    assert not phone.packages.installed

    leave_behind()
    phone.packages.uninstall(LAB)
    phone.install([apk])
    with pytest.raises(InputError, match=REFUSAL), live_device(apk, device=SERIAL):
        pass


def test_attach_lets_monkey_go_on_and_keeps_the_data(owned, tmp_path):
    owned.open(LAB)
    flags = ("--device", SERIAL, "--hooks", "off", "--pct-touch", 100, "--attach")
    run = pinchpoint("monkey", LAB, 2, *flags, out=tmp_path / "run")
    assert run.summary["steps"] > 0, run.stderr
    assert owned.packages[LAB].data == {"letters"}


def test_reset_app_lets_a_study_go_on_and_erases_the_data(owned, apk, tmp_path):
    plan = tmp_path / "plan.toml"
    plan.write_text('max_steps = 1\nhooks = "off"\ntriage_time = 0\n')
    done = pinchpoint("study", plan, apk, "--device", SERIAL, "--reset-app", out=tmp_path / "out")
    assert "1 of 1 runs finished, 1 of them ok" in done.stdout, done.stderr
    assert owned.packages[LAB].data == set()


@pytest.mark.parametrize(("command", "flag"), [("validate", "--reset-app"), ("replay", "--attach")])
def test_the_flag_reaches_the_device(apk, tmp_path, command, flag):
    given = (
        [apk, "--out", tmp_path / "run"] if command == "validate" else [replay_file(apk, tmp_path)]
    )
    assert f"{flag} is only for a phone" in pinchpoint(command, *given, flag).stderr

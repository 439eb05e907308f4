"""Whole studies, on real Dask clusters."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.config import Config
from pinchpoint.errors import InputError
from pinchpoint.study import cluster, worker
from pinchpoint.study.plan import PlannedRun
from tests.support.cli import COMMAND, pinchpoint

GATED_RUN = Path(__file__).with_name("gated_run.py")


def rows_in(out):
    with (out / "results.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def until(condition, deadline_s=120):
    end = time.monotonic() + deadline_s
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return result


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(*command, **arguments):
            process = stack.enter_context(subprocess.Popen(list(map(str, command)), **arguments))
            stack.callback(process.kill)
            return process

        yield start


@pytest.mark.full
def test_a_local_study_is_interrupted_resumed_and_then_left_alone(tmp_path, start):
    app = Path(shutil.copy(fixture_apk("pinch_crash"), tmp_path))
    (tmp_path / "broken.apk").write_text("not a zip")
    plan, out = tmp_path / "plan.toml", tmp_path / "out"
    smallest = 'apps = ["*.apk"]\nstrategies = ["monkey"]\nseeds = [1]\nmax_steps = 120\n'
    plan.write_text(smallest + 'hooks = "off"\npct_pinchzoom = 50\nmeasures = ["method"]')

    client = psutil.Process(start(*COMMAND, "study", plan, "--out", out, "--workers", 1).pid)
    until(lambda: list(out.glob("runs/broken/*/*")))
    children = until(client.children)
    listening = [each for each in client.net_connections() if each.status == psutil.CONN_LISTEN]
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
    client.send_signal(signal.SIGINT)
    assert client.wait(120) == 3
    assert not any(child.is_running() for child in children)
    assert [(row["app"], row["status"]) for row in rows_in(out)] == [("broken", "unreadable")]

    assert pinchpoint("study", plan, out=out).code == 1
    broken, good = rows_in(out)
    assert broken["reason"].startswith(f"{tmp_path / 'broken.apk'} is not an APK")
    assert (good["status"], good["steps"], good["confirmed"]) == ("ok", "120", "1")
    summary = json.loads((out / good["folder"] / "summary.json").read_text())
    assert summary["restarts"] > 0, "Monkey goes on after a crash"
    assert good["gesture_method_covered"] == good["gesture_method_total"] == "3"
    replay = out / good["folder"] / summary["findings"][0]["replay"]
    assert json.loads(replay.read_text())["app"] == str(app)

    changed = pinchpoint("study", plan, "--max-steps", 5, out=out)
    assert (changed.code, rows_in(out)) == (2, [broken, good])
    assert "other options" in changed.stderr


def test_killing_a_worker_and_then_the_client_loses_and_repeats_no_finished_run(tmp_path, start):
    gates, address = tmp_path / "gates", tmp_path / "scheduler.json"
    home, *folders = (tmp_path / name for name in ("client", "one", "two"))
    for folder in (gates, home, *folders):
        folder.mkdir()
    (gates / "events").touch()
    (home / "app.apk").write_text("the app's bytes")
    (home / "plan.toml").write_text('apps = ["app.apk"]\nseeds = [1, 2, 3, 4, 5]')

    def events(kind):
        lines = map(str.split, (gates / "events").read_text().splitlines())
        return [(int(seed), int(pid)) for event, seed, pid in lines if event == kind]

    def saved():
        return sorted(int(each.name[-1]) for each in home.glob("out/runs/*/*/*"))

    dask = [sys.executable, "-m", "dask"]
    quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    head = start(*dask, "scheduler", *quiet, "--port", 0, "--scheduler-file", address)
    until(lambda: address.exists() and address.read_text().endswith("}"))
    scheduler = json.loads(address.read_text())["address"]
    workers = [
        start(
            *(*dask, "worker", scheduler, *quiet, "--no-nanny", *resources),
            *("--local-directory", folder, "--preload", GATED_RUN),
            cwd=folder,
            env=os.environ | {"GATES": str(gates)},
        )
        for folder, resources in zip(folders, (["--resources", "desktop=1"], []), strict=True)
    ]
    study = [*COMMAND, "study", "plan.toml", "--out", "out", "--scheduler", scheduler]
    client = start(*study, cwd=home)

    (gates / "1").touch()
    until(lambda: saved() == [1] and len(events("began")) == 3)
    (doomed,) = (each for each in workers if (2, each.pid) in events("began"))
    doomed.kill()
    (gates / "3").touch()
    until(lambda: saved() == [1, 3] and len(events("began")) == 4)
    client.kill()
    client.wait()
    (gates / "2").touch()
    until(lambda: len(events("ended")) == 3)
    assert saved() == [1, 3], "run 2 has ended while no client was there"

    (gates / "4").write_text("die")
    (gates / "5").touch()
    subprocess.run(study, cwd=home, timeout=120, check=False)
    assert sorted(seed for seed, _ in events("began")) == [1, 2, 2, 3, 4, 5]
    assert sorted(seed for seed, _ in events("ended")) == [1, 2, 3, 5]
    assert [(row["seed"], row["reason"].rpartition(": ")[2]) for row in rows_in(home / "out")] == [
        (seed, "out of luck" if seed == "4" else "the app's bytes") for seed in "12345"
    ]

    client = start(*study, "--seed", 6, cwd=home, stderr=subprocess.PIPE, text=True)
    until(lambda: len(events("began")) == 7)
    head.kill()
    complaint = client.communicate(timeout=120)[1]
    assert (client.returncode, "Traceback" in complaint) == (3, False)
    assert "the scheduler has gone" in complaint
    assert saved() == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("address", ["foo://x:1", "no-port", "tcp://x:99999"])
def test_a_malformed_scheduler_address_is_refused_without_connecting(address, monkeypatch):
    monkeypatch.setattr(cluster, "Client", None)
    with pytest.raises(InputError, match="check --scheduler"), cluster.connect(address, set(), 1):
        pass


def test_a_run_that_hangs_becomes_a_row(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "_CHILD", [sys.executable, "-c", "input()"])
    (tmp_path / "app.apk").touch()
    run = PlannedRun("app", tmp_path / "app.apk", "dfs", Config())
    job = worker.job_for(run)
    hurried = worker.Job(job.config, job.parcels, job.origins, deadline_s=0)
    record, _ = worker.do_job(hurried, tmp_path, is_closing=lambda: False)
    assert record.status == "timeout"


def test_no_module_but_the_cluster_imports_dask():
    script = """
import importlib, pkgutil, sys, pinchpoint
for module in pkgutil.walk_packages(pinchpoint.__path__, "pinchpoint."):
    if module.name.split(".")[1] in ("cli", "commands"):
        importlib.import_module(module.name)
print("dask" in sys.modules, "distributed" in sys.modules)
import pinchpoint.study.cluster
print("dask" in sys.modules, "distributed" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120)
    assert printed.split() == ["False", "False", "True", "True"]
    source = Path(worker.__file__).parents[1]
    importers = [f.name for f in source.rglob("*.py") if "study.cluster import" in f.read_text()]
    assert importers == ["study.py"]

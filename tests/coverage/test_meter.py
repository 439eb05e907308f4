import logging
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.coverage import Meter, OwnCode, load_coverage
from pinchpoint.coverage.counting import total
from pinchpoint.coverage.hits import write_hits
from pinchpoint.coverage.probe_map import read_probe_map

NOTHING = {"instruction": 0, "branch": 0, "method": 0, "class": 0, "gesture_method": 0}
LINES = {"instruction": 8, "branch": 1, "method": 1, "class": 1, "gesture_method": 0}


def hits_file(folder):
    (file,) = folder.glob("*.hits")
    return file


def test_processes_are_merged_and_nothing_is_forgotten(sample, tmp_path):
    meter = Meter(sample.woven, tmp_path, ["cases.Hostile.run()Ljava/lang/Object;"])
    assert meter.poll() == NOTHING

    shutil.copy(hits_file(sample.lines_run), tmp_path / "main.hits")
    assert meter.poll() == LINES
    shutil.copy(hits_file(sample.hostile_run), tmp_path / "remote.hits")
    both = meter.poll()
    assert both == {"instruction": 10, "branch": 1, "method": 2, "class": 2, "gesture_method": 1}
    assert meter.progress == 10

    shutil.rmtree(tmp_path)
    assert meter.poll() == both


def test_own_code_and_libraries_are_totalled_apart_without_r_classes(sample):
    meter = Meter(sample.woven, sample.lines_run, [])
    meter.poll()
    summary = meter.summary()

    assert summary["source"] == "probes"
    assert summary["instruction"] == {"covered": 8, "total": 12}
    assert summary["class"] == {"covered": 1, "total": 3}
    assert summary["library"]["class"] == {"covered": 0, "total": 1}
    assert summary["apk"]["instruction"] == {"covered": 8, "total": 13}


def test_the_user_can_say_which_code_is_own(sample, tmp_path):
    meter = Meter(sample.woven, sample.lines_run, None, OwnCode(["androidx.core"], ["*"]))
    assert meter.poll() == NOTHING
    assert meter.summary()["class"] == {"covered": 0, "total": 1}
    assert meter.summary()["gesture_method"] is None

    meter.save(tmp_path / "coverage")
    assert load_coverage(tmp_path / "coverage").summary() == meter.summary()


@pytest.mark.parametrize(
    ("pattern", "matches", "others"),
    [
        ("a.b", ["a.b", "a.b.C", "a.b$1"], ["a.bc", "x.a.b", "aXb"]),
        ("a.b.", ["a.b.C"], ["a.bc"]),
        ("*Test", ["a.MyTest", "a.MyTest$1"], ["a.Tests"]),
        ("a.B$1", ["a.B$1"], ["a.B", "a.B$12"]),
    ],
)
def test_patterns(pattern, matches, others):
    is_own = OwnCode([pattern], ["*"])
    assert [name for name in matches + others if is_own(name)] == matches


def test_whatever_else_the_app_leaves_in_its_folder_is_ignored(sample, tmp_path, caplog):
    sound = hits_file(sample.hostile_run).read_bytes()
    (tmp_path / "link.hits").symlink_to(hits_file(sample.hostile_run))
    os.mkfifo(tmp_path / "pipe.hits")
    (tmp_path / "folder.hits").mkdir()
    (tmp_path / "short.hits").write_bytes(sound[:-1])
    (tmp_path / "foreign.hits").write_bytes(sound[:16] + b"0" * 64 + sound[80:])
    (tmp_path / "huge.hits").write_bytes(sound)
    os.truncate(tmp_path / "huge.hits", 1 << 34)
    shutil.copy(hits_file(sample.lines_run), tmp_path / "main.hits")
    meter = Meter(sample.woven, tmp_path)

    with caplog.at_level(logging.WARNING):
        assert meter.poll() == meter.poll() == LINES
    assert len(caplog.records) == 1


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_running_totals_equal_a_count_from_scratch(sample, data):
    stamp = read_probe_map(sample.woven.probe_map).stamp
    states = st.lists(st.sampled_from([0, 0, 1, 200]), min_size=stamp.probes, max_size=stamp.probes)
    with tempfile.TemporaryDirectory() as folder:
        meter = Meter(sample.woven, Path(folder))
        seen = set()
        for state in data.draw(st.lists(states, min_size=1, max_size=4)):
            write_hits(Path(folder, "app.hits"), stamp, bytes(state))
            covered = meter.poll()
            seen |= {probe for probe, hit in enumerate(state) if hit}
            assert {probe for probe, hit in enumerate(meter.snapshot().hits) if hit} == seen

    counts = total(package.counts for package in meter.snapshot().packages())
    fresh = counts.instruction, counts.branch, counts.method, counts.classes
    assert list(covered.values())[:4] == [count.covered for count in fresh]

"""The desktop's one pass gives what weaving and then translating gives, and reuses what it may."""

import logging
import zipfile

import pytest

from devtools.dextools import class_faults, with_code
from devtools.fixtures import fixture_apk
from pinchpoint.apk import open_app
from pinchpoint.coverage import Meter, Woven
from pinchpoint.coverage.weaving import ProbeChoice, translate_with_probes
from pinchpoint.toolchain.cache import cache_dir
from tests.weaver.support import (
    apk_of,
    cases_in,
    dex_of,
    expected_result,
    run_cases,
    run_woven,
    woven_copy,
)

CASES = cases_in("probes") | cases_in("translation")

LIBRARY = """
.class public Lcases/Library;
.super Ljava/lang/Object;
.method public static run()Ljava/lang/Object;
    .registers 1
    const-string v0, "The library's DEX file is the larger of the two, so it is numbered first."
    const-string v0, "That way its probes stay the same when the other file changes its size."
    invoke-static {}, Lcases/Own;->name()Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
"""
OWN = """
.class public {kind} Lcases/Own;
.super Ljava/lang/Object;
.method public static name()Ljava/lang/String;
    .registers 1
    {more}
    const-string v0, "{name}"
    return-object v0
.end method
"""


def contents(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def test_every_case_gives_the_same_result_map_and_hits(tmp_path):
    apk = apk_of(CASES.values(), tmp_path)
    woven = woven_copy(apk, tmp_path / "woven", ProbeChoice(for_jvm=True))
    _, in_two = run_woven(woven, CASES, tmp_path / "two")

    jar, probe_map = translate_with_probes(open_app(apk))
    results = run_cases(jar, CASES, f"-Dpinchpoint.probes={tmp_path / 'one'}")
    meter = Meter(Woven((), probe_map), tmp_path / "one")
    meter.poll()

    # That case reads a resource, which this app lacks.
    del results["Services"]
    assert results == {name: expected_result(CASES[name]) for name in results}
    assert contents(probe_map) == contents(woven.probe_map)
    assert meter.snapshot().hits == in_two.hits
    assert 0 < sum(in_two.hits) < len(in_two.hits)
    assert class_faults(jar) == []


@pytest.fixture
def build(tmp_path, monkeypatch, caplog):
    """Prepares a build in the named cache. Gives its files, and whether any work was reused."""
    shell, maven = fixture_apk("pinch_crash"), cache_dir() / "maven"
    library = dex_of([LIBRARY], tmp_path / "library")
    caplog.set_level(logging.INFO, "pinchpoint")

    def prepare(cache, name, kind="", more=""):
        if not (apk := tmp_path / f"{name}.apk").exists():
            own = dex_of([OWN.format(name=name, kind=kind, more=more)], tmp_path / name)
            assert len(own) < len(library)
            with_code(shell, apk, own, library)
        if not (folder := tmp_path / cache / "pinchpoint").exists():
            folder.mkdir(parents=True)
            (folder / "maven").symlink_to(maven)
        caplog.clear()
        with monkeypatch.context() as patch:
            patch.setenv("XDG_CACHE_HOME", str(folder.parent))
            jar, probe_map = translate_with_probes(open_app(apk))
        return jar, probe_map, "An earlier build had 1 of" in caplog.text

    return prepare


def test_a_later_build_reuses_a_dex_file_unless_what_it_calls_has_changed(build, tmp_path):
    assert not build("kept", "first")[2]

    *reusing, was_reused = build("kept", "second", more="const-class v0, Lcases/Own;")
    *afresh, _ = build("empty", "second")
    assert was_reused
    assert list(map(contents, reusing)) == list(map(contents, afresh))

    # The JVM calls an interface's static method in another way.
    jar, _, was_reused = build("kept", "third", kind="interface abstract")
    assert not was_reused
    flag = f"-Dpinchpoint.probes={tmp_path / 'probes'}"
    assert run_cases(jar, ["Library"], flag) == {"Library": "third"}

    jar.write_bytes(jar.read_bytes().replace(b"cases/Own", b"cases/Odd"))
    assert not build("kept", "fourth", kind="interface abstract")[2]

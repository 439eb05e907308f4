import json
import os
import re
import shutil
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from lxml import etree

from devtools.compiling import run_tool
from devtools.dextools import sdk_faults, with_code
from pinchpoint.commands.coverage import pull_coverage, report_coverage
from pinchpoint.commands.instrument import instrument
from pinchpoint.coverage import Woven
from pinchpoint.coverage.probe_map import read_probe_map
from pinchpoint.errors import InputError
from pinchpoint.toolchain.bundletool import aapt2
from pinchpoint.toolchain.jdk import jdk_tool
from pinchpoint.toolchain.maven import jars
from tests.weaver.support import apk_of, cases_in, dex_of, run_woven


def pinchpoint(*arguments, **environment):
    command = [sys.executable, "-m", "pinchpoint", *arguments]
    env = os.environ | environment
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=env)


def signer_of(apk):
    command = ["apksigner", "verify", "--print-certs", apk]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout
    return re.findall(r"certificate DN: (.*)", printed)


def data_offset(apk, entry):
    lengths = struct.unpack_from("<HH", apk.read_bytes(), entry.header_offset + 26)
    return entry.header_offset + 30 + sum(lengths)


def test_the_apk_is_aligned_keeps_its_entries_and_loses_its_old_signature(sample, tmp_path):
    apk = shutil.copy(sample.original, tmp_path / "app.apk")
    with zipfile.ZipFile(apk, "a") as archive:
        for name in ("assets/odd", "lib/arm64-v8a/libx.so", "assets/more", "META-INF/OLD.RSA"):
            archive.writestr(name, b"odd")
        archive.writestr("META-INF/services/a.B", b"a.C" * 50, zipfile.ZIP_DEFLATED)

    (woven,) = instrument(apk, tmp_path / "woven.apk").apks

    assert sdk_faults(woven) == []
    with zipfile.ZipFile(apk) as before, zipfile.ZipFile(woven) as after:
        assert set(before.namelist()) - set(after.namelist()) == {"META-INF/OLD.RSA"}
        assert set(after.namelist()) - set(before.namelist()) == {"classes2.dex", "classes3.dex"}
        for name in set(before.namelist()) - {"META-INF/OLD.RSA", "classes.dex"}:
            entry = after.getinfo(name)
            assert after.read(name) == before.read(name)
            assert entry.compress_type == before.getinfo(name).compress_type
            if entry.compress_type == zipfile.ZIP_STORED:
                assert data_offset(woven, entry) % (16384 if name.endswith(".so") else 4) == 0


def test_splits_are_all_woven_and_signed_with_the_users_key(sample, tmp_path):
    splits = tmp_path / "splits"
    splits.mkdir()
    shutil.copy(sample.original, splits / "base.apk")
    for name in ("config.de", "feature"):
        manifest = tmp_path / "AndroidManifest.xml"
        manifest.write_text(f'<manifest package="example.pinch" split="{name}"/>')
        link = ["link", "-I", *jars("android"), "--manifest", manifest, "--min-sdk-version", "26"]
        run_tool(aapt2(), *link, "-o", tmp_path / f"{name}.apk")
    with_code(tmp_path / "config.de.apk", splits / "de.apk")
    code = dex_of([cases_in("probes")["Spin"]], tmp_path / "smali")
    with_code(tmp_path / "feature.apk", splits / "feature.apk", code)
    store = tmp_path / "mine.p12"
    run_tool(
        *(jdk_tool("keytool"), "-genkeypair", "-keystore", store, "-storepass", "secret"),
        *("-alias", "mine", "-dname", "CN=Mine", "-keyalg", "EC"),
    )
    arguments = ["instrument", splits, "--out", tmp_path / "out", "--keystore", store]

    refused = pinchpoint(*arguments, PINCHPOINT_KEYSTORE_PASSWORD="wrong")
    assert (refused.returncode, (tmp_path / "out").exists()) == (2, False)
    assert "the key cannot be read" in refused.stderr.splitlines()[-1]
    done = pinchpoint(*arguments, PINCHPOINT_KEYSTORE_PASSWORD="secret")

    *apks, probe_map = map(Path, done.stdout.splitlines())
    assert [signer_of(apk) for apk in apks] == [["CN=Mine"]] * 3
    _, coverage = run_woven(Woven(tuple(apks), probe_map), ["Spin", "Hostile"], tmp_path / "probes")
    assert coverage.summary()["class"] == {"covered": 2, "total": 4}


def test_patterns_choose_the_classes(sample, tmp_path):
    woven = instrument(
        sample.original, tmp_path / "a.apk", include=["cases", "*Library"], exclude=["*.Hostile"]
    )
    names = [each.name for each in read_probe_map(woven.probe_map).counted]
    assert sorted(names) == ["androidx.core.Library", "cases.LineNumbers"]


def test_bad_input_leaves_nothing_behind(sample, tmp_path):
    (tmp_path / "taken.probemap").write_text("mine")
    out = tmp_path / "out.apk"
    for complaint, app, target, options in [
        ("instrumented already", sample.woven.apks[0], out, {}),
        ("no class would get probes", sample.original, out, {"include": ["absent"]}),
        ("not a class pattern", sample.original, out, {"exclude": ["a/(b"]}),
        ("exists already", sample.original, sample.original, {}),
        ("exists already", sample.original, tmp_path / "taken.apk", {}),
        ("does not end in .apk", sample.original, tmp_path / "out", {}),
        ("cannot write", sample.original, tmp_path / "taken.probemap" / "out.apk", {}),
    ]:
        with pytest.raises(InputError, match=complaint):
            instrument(app, target, **options)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        "taken.probemap": "mine"
    }


def test_pulled_coverage_knows_the_libraries_that_a_run_would(sample, tmp_path):
    counted = [each.name for each in read_probe_map(sample.woven.probe_map).counted]
    by_name = pull_coverage(sample.lines_run, sample.woven.probe_map, tmp_path / "plain")
    renamed = min(by_name.own.classes)
    sources = {name: "androidx.core.Helper" if name == renamed else name for name in counted}
    (mapping := tmp_path / "mapping.txt").write_text(
        "".join(f"{source} -> {name}:\n" for name, source in sources.items())
    )
    woven = instrument(sample.original, tmp_path / "woven.apk", mapping=mapping)
    pulled = pull_coverage(sample.lines_run, woven.probe_map, tmp_path / "mapped")
    assert pulled.own.classes == by_name.own.classes - {renamed}


def test_a_method_that_r8_moved_counts_where_it_was_written(tmp_path):
    method = ".method static {}()V\n.registers 0\nreturn-void\n.end method\n"
    holder = ".class public La/a;\n.super Ljava/lang/Object;\n" + "".join(map(method.format, "abc"))
    apk = apk_of([cases_in("probes")["LineNumbers"], holder], tmp_path)
    (mapping := tmp_path / "mapping.txt").write_text(
        "cases.LineNumbers -> cases.LineNumbers:\n"
        "androidx.core.Holder -> a.a:\n"
        "    1:9:void cases.ScreenKt.show():1:9 -> a\n"
        "    1:9:void cases.ScreenKt.hide():1:9 -> b\n"
        "    10:11:void clear():1:2 -> b\n"
        "    1:9:void reset():1:9 -> c\n"
    )
    woven = instrument(apk, tmp_path / "woven.apk", mapping=mapping)
    run_woven(woven, ["LineNumbers"], tmp_path / "probes")
    pull_coverage(tmp_path / "probes", woven.probe_map, tmp_path / "pulled")

    summary = report_coverage(tmp_path / "pulled", tmp_path / "report.xml")

    listed = etree.parse(tmp_path / "report.xml").findall(".//class[@name='a/a']/method")
    assert {each.get("name") for each in listed} == {"a", "b"}
    assert summary["instruction"]["total"] == summary["apk"]["instruction"]["total"] - 1
    whole = report_coverage(tmp_path / "pulled", own=["a.a"])
    assert whole["instruction"] == summary["apk"]["instruction"]


def test_the_cycle_on_the_command_line(sample, tmp_path):
    pulled = tmp_path / "pulled"
    table = pinchpoint(
        "coverage", "pull", sample.lines_run, "--map", sample.woven.probe_map, "--out", pulled
    )
    assert re.search(r"Instructions +8 of 12 +66\.7% +0 of 1 +0\.0% +8 of 13", table.stdout)

    report = pinchpoint("coverage", "report", pulled, "--json", "--app", sample.original)
    assert json.loads(report.stdout)["gesture_method"] == {"covered": 0, "total": 0}

    failed = pinchpoint("coverage", "report", tmp_path)
    assert failed.returncode == 2
    assert re.fullmatch(r"error: .* holds no coverage; .*\n", failed.stderr)

"""App bundles, made by the steps that Gradle takes."""

import json
import platform
import shutil
import zipfile

import pytest

from devtools.bundles import bundle_of, fixture_bundle
from devtools.fixtures import fixture_apk
from devtools.repack import member, repack
from pinchpoint.apk import open_app
from pinchpoint.commands.explore import explore
from pinchpoint.coverage.signing import generated_key
from pinchpoint.errors import InputError, SetupError
from pinchpoint.toolchain.bundletool import aapt2, build_universal_apk
from tests.support.live import live_device

MANIFEST = "base/manifest/AndroidManifest.xml"


@pytest.fixture
def bundle():
    return fixture_bundle("bundled")


def test_a_feature_module_runs_with_the_language_and_density_of_the_device(bundle):
    with live_device(bundle, locale="de-DE", hooks="off") as live:
        live.launch()
        assert live.view("density").text == "xhdpi"
        live.touch("Mehr")
        assert (live.activity, live.view("extra").text) == (".extras.Extra", "Zugabe")


def test_a_bundle_explores_as_its_apk_does(tmp_path):
    def explored(app):
        out = tmp_path / app.suffix[1:]
        summary = explore(app, out, max_steps=12, seed=1, hooks="off")
        steps = map(json.loads, (out / "steps.jsonl").read_text().splitlines())
        taken = [(step["state"], step["action"], step["next_state"]) for step in steps]
        return summary["verdict"], summary["coverage"], taken

    apk = fixture_apk("bundled")
    expected = explored(apk)
    assert len(expected[2]) > 3
    assert explored(bundle_of(apk)) == expected


def test_the_apk_is_the_same_whoever_makes_it(bundle, tmp_path, monkeypatch):
    usual = open_app(bundle).apks[0].read_bytes()
    key = generated_key().store
    (tmp_path / ".android").mkdir()
    shutil.copy(key, tmp_path / ".android/debug.keystore")  # bundletool cannot open this one.
    monkeypatch.setenv("ANDROID_SDK_HOME", str(tmp_path))
    (tmp_path / "work").mkdir()
    build_universal_apk(bundle, again := tmp_path / "work/again.apk")
    assert again.read_bytes() == usual


def flip_a_byte(bundle, target):
    data = bytearray(bundle.read_bytes())
    with zipfile.ZipFile(bundle) as archive:
        entry = archive.getinfo("extras/res/layout/extra.xml")
    data[entry.header_offset + 30 + len(entry.filename) + len(entry.extra) + 20] ^= 0xFF
    target.write_bytes(data)


def changing(name, edit):
    return lambda bundle, target: repack(bundle, target, {name: edit(member(bundle, name))})


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda bundle, target: target.write_bytes(bundle.read_bytes()[:-300]), "truncated"),
        (flip_a_byte, "extra.xml cannot be unpacked"),
        (changing(MANIFEST, lambda data: None), f"it has no {MANIFEST}"),
        (changing("BundleConfig.pb", lambda data: None), "it has no BundleConfig.pb"),
        (changing("extras/dex/classes.dex", lambda data: data[:200]), "classes.dex is truncated"),
        (changing(MANIFEST, lambda data: data[:50]), "bundletool refuses"),
        (changing("base/res/layout/main.xml", lambda data: None), "res/layout/main.xml"),
    ],
)
def test_a_damaged_bundle_gets_one_line_that_names_it(bundle, tmp_path, damage, cause):
    damage(bundle, target := tmp_path / "my app.aab")
    with pytest.raises(InputError) as caught:
        open_app(target)
    message = str(caught.value)
    assert str(target) in message and cause in message
    assert "\n" not in message and message.endswith("; build or download it again")


def test_another_kind_of_machine_uses_the_sdks_aapt2(tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("ANDROID_HOME", str(tmp_path))
    with pytest.raises(SetupError, match="set ANDROID_HOME"):
        aapt2()
    for version in ("34.0.0", "35.0.1"):
        (tool := tmp_path / "build-tools" / version / "aapt2").parent.mkdir(parents=True)
        tool.touch(0o755)
    assert aapt2() == tool

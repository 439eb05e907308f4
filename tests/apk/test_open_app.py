import shutil
import zipfile

import pytest

from devtools.fixtures import fixture_apk
from devtools.repack import member, repack, with_checksum
from devtools.samples import sample_apk
from pinchpoint.analysis import analyze_app
from pinchpoint.apk import is_generated_r, is_library, open_app
from pinchpoint.errors import InputError


@pytest.fixture
def base():
    return fixture_apk("shapes")


@pytest.fixture
def split():
    return fixture_apk("shapes_split")


def test_reads_the_manifest():
    app = open_app(sample_apk("apidemos"))
    assert app.package == "io.appium.android.apis"
    assert app.launcher == "io.appium.android.apis.ApiDemos"
    assert len(app.activities) == 331  # Its two aliases are left out.
    assert app.sha256.startswith("5e59f42a")


def test_an_app_may_have_no_launcher():
    assert open_app(sample_apk("espresso")).launcher is None


@pytest.mark.parametrize("form", ["set.apks", "set.xapk", "folder"])
def test_a_split_set_is_one_app(form, base, split, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    path = tmp_path / form
    if form == "folder":
        path.mkdir()
        shutil.copy(split, path / "a.apk")
        shutil.copy(base, path / "z.apk")
    else:
        folder = "splits/" if form == "set.apks" else ""
        with zipfile.ZipFile(path, "w") as archive:
            archive.write(split, f"{folder}a.apk")
            archive.write(base, f"{folder}z.apk")
            archive.write(base, f"{folder}z_for_newer_devices.apk")
    app = open_app(path)
    assert [apk.read_bytes() for apk in app.apks] == [base.read_bytes(), split.read_bytes()]
    assert (app.min_sdk, app.target_sdk) == (26, 34)
    assert app.launcher == "example.shapes.detectors.FindsViews"
    assert app.activities[-1] == "example.shapes.feature.Extra"
    assert app.sha256 != open_app(base).sha256
    assert analyze_app(app).for_window(["example.shapes.feature.Extra"]) == {"click", "scroll"}


def refusal(path):
    with pytest.raises(InputError) as caught:
        analyze_app(open_app(path))
    message = str(caught.value)
    assert "\n" not in message and "; " in message
    return message


def test_refuses_what_is_no_apk(base, split, tmp_path):
    text = tmp_path / "notes.txt"
    text.write_text("hello")
    assert "does not exist" in refusal(tmp_path / "missing.apk")
    assert "is not an APK" in refusal(text)
    assert "holds no .apk" in refusal(tmp_path)
    assert "no base APK" in refusal(split)
    bare = repack(base, tmp_path / "bare.zip", {"AndroidManifest.xml": None})
    assert "has no AndroidManifest.xml" in refusal(bare)


def test_refuses_a_folder_of_several_apps(base, tmp_path):
    shutil.copy(base, tmp_path)
    shutil.copy(sample_apk("politedroid"), tmp_path)
    assert "more than one app" in refusal(tmp_path)


def test_refuses_a_truncated_apk(base, tmp_path):
    cut = tmp_path / "cut.apk"
    cut.write_bytes(base.read_bytes()[:-2000])
    assert "truncated" in refusal(cut)


@pytest.mark.parametrize(
    ("name", "edit", "cause"),
    [
        ("classes.dex", lambda data: None, "has no code"),
        ("classes.dex", lambda data: b"", "is not a DEX file"),
        ("classes.dex", lambda data: data[:5000], "is truncated"),
        ("classes.dex", lambda data: data[:-9] + b"!" + data[-8:], "wrong checksum"),
        ("classes.dex", lambda data: data[:4] + b"099" + data[7:], "DEX version"),
        (
            "classes.dex",
            lambda data: with_checksum(data[:0x58] + b"\xff\xff\xff\x0f" + data[0x5C:]),
            "runs past its end",
        ),
        (
            "classes.dex",
            lambda data: with_checksum(data[:0x38] + b"\x01\0\0\0" + data[0x3C:]),
            "tables are corrupt",
        ),
        ("AndroidManifest.xml", lambda data: data[:100], "cannot be read"),
        ("AndroidManifest.xml", lambda data: bytes(9 << 20), "larger than 8 MiB"),
        ("AndroidManifest.xml", lambda data: bytes(80 << 20), "100 times its size"),
    ],
)
def test_refuses_a_damaged_or_oversized_entry(name, edit, cause, base, tmp_path):
    assert cause in refusal(repack(base, tmp_path / "app.apk", {name: edit(member(base, name))}))


def test_tells_own_code_from_libraries():
    assert is_library("androidx.recyclerview.widget.RecyclerView$n")
    assert is_library("kotlin.Lazy")
    for own in (
        "a.b",
        "c0",
        "com.google.example.Main",
        "androidxyz.Main",
        "com.android.deskclock.A",
    ):
        assert not is_library(own)
    assert is_generated_r("a.b.R") and is_generated_r("a.b.R$styleable")
    assert not is_generated_r("a.b.Reader") and not is_generated_r("a.b.XR$id")

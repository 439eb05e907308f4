import shutil
import zipfile

import pytest

from devtools.fixtures import APPS, fixture_apk
from pinchpoint.options import seconds_in
from tests.support.cli import pinchpoint


def assert_refused(run, cause):
    assert run.code == 2
    (line,) = [line for line in run.stderr.splitlines() if not line.startswith("Analysing")]
    assert line.startswith("error: ")
    assert cause in line
    assert "; " in line, "the message should name a remedy"


def missing(folder):
    return folder / "absent.apk"


def text_file(folder):
    (folder / "notes.apk").write_text("not a zip")
    return folder / "notes.apk"


def without_code(folder):
    with (
        zipfile.ZipFile(fixture_apk("pinch_crash")) as whole,
        zipfile.ZipFile(folder / "empty.apk", "w") as empty,
    ):
        empty.writestr("AndroidManifest.xml", whole.read("AndroidManifest.xml"))
    return folder / "empty.apk"


def without_launcher(folder):
    source = shutil.copytree(APPS / "pinch_crash", folder / "no_launcher")
    manifest = source / "AndroidManifest.xml"
    manifest.write_text(manifest.read_text().replace("LAUNCHER", "DEFAULT"))
    return fixture_apk(str(source))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (missing, "does not exist"),
        (text_file, "notes.apk"),
        (without_code, "has no code"),
        (without_launcher, "has no launcher"),
    ],
)
def test_an_unusable_app_is_refused_before_a_folder_is_made(make, cause, tmp_path):
    assert_refused(pinchpoint("explore", make(tmp_path), out=tmp_path / "run"), cause)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--time", "soon"], "'soon' is not a time"),
        (["--time", "0"], "more than 0"),
        (["--activity", "Nowhere"], "has no activity Nowhere"),
        (["--gesture-map", "absent.json"], "absent.json"),
        (["--config", "absent.toml"], "absent.toml"),
    ],
)
def test_a_bad_option_is_refused(flags, cause, tmp_path):
    run = pinchpoint("explore", fixture_apk("pinch_crash"), *flags, out=tmp_path / "run")
    assert_refused(run, cause)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": 2}', "has format 2"),
        ('{"format": 1, "pack', "not a sound replay"),
        ("[]", "sound"),
    ],
)
def test_a_damaged_or_newer_replay_is_refused(content, cause, tmp_path):
    (tmp_path / "replay.json").write_text(content)
    assert_refused(pinchpoint("replay", tmp_path / "replay.json"), cause)


@pytest.mark.parametrize("out", [".", "mine.txt"])
def test_nothing_is_overwritten(out, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert_refused(pinchpoint("explore", fixture_apk("pinch_crash"), out=tmp_path / out), "--out")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("typed", "seconds"), [("90s", 90), ("5m", 300), ("1H", 3600), (" 1.5 m", 90), (45, 45)]
)
def test_times_are_read_as_people_type_them(typed, seconds):
    assert seconds_in(typed) == seconds

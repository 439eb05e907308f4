"""Whatever has happened to an entry, the next use makes it again and nothing else."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from devtools.fixtures import fixture_apk, split_off
from pinchpoint.analysis import Rules
from pinchpoint.analysis.stored import stored_analysis
from pinchpoint.apk import open_app
from pinchpoint.coverage import weave_cached
from pinchpoint.coverage.probe_map import read_probe_map
from pinchpoint.coverage.signing import generated_key
from pinchpoint.server import uploads
from pinchpoint.toolchain import maven, seals
from pinchpoint.toolchain.cache import cache_dir, cached, cached_while_used, find
from pinchpoint.toolchain.weaver import translate

CONTENT = bytes(range(256)) * 8
DIGEST = hashlib.sha256(CONTENT).hexdigest()


def empty(file):
    file.write_bytes(b"")


def cut(file):
    os.truncate(file, file.stat().st_size // 2)


def flip_a_bit_and_set_the_time_back(file):
    status, content = file.stat(), bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


def turn_into_a_folder(file):
    file.unlink()
    (file / "inner").mkdir(parents=True)


def turn_into_a_dead_link(file):
    file.unlink()
    file.symlink_to("nowhere")


each_damage = pytest.mark.parametrize(
    "damage",
    [
        empty,
        cut,
        flip_a_bit_and_set_the_time_back,
        Path.unlink,
        turn_into_a_folder,
        turn_into_a_dead_link,
    ],
)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return cache_dir()


@pytest.fixture
def stamps_count_at_once(monkeypatch):
    monkeypatch.setattr(seals, "_TICK_NS", -(10**12))


def make_file(draft):
    draft.write_bytes(CONTENT)


def make_folder(draft):
    (draft / "deep").mkdir(parents=True)
    make_file(draft / "sound")
    make_file(draft / "deep/victim")


def never(*_):
    pytest.fail("it was made again")


def left_by_the_release(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


@each_damage
def test_a_file_is_made_again(cache, damage):
    damage(cached("a/file", make_file))
    assert find("a/file") is None
    assert cached("a/file", make_file).read_bytes() == CONTENT
    assert cached("a/file", never).read_bytes() == CONTENT


@each_damage
def test_a_folder_is_mended_around_the_files_that_may_be_in_use(cache, damage):
    folder = cached_while_used("a/folder", make_folder)
    in_use = (folder / "sound").stat().st_ino
    damage(folder / "deep/victim")
    assert (cached_while_used("a/folder", make_folder) / "deep/victim").read_bytes() == CONTENT
    assert (cached_while_used("a/folder", never) / "sound").stat().st_ino == in_use


def test_a_stray_file_leaves_a_folder_and_a_file_in_its_place_gives_way(cache):
    folder = cached("folder", make_folder)
    (folder / "stray.apk").touch()
    assert not (cached("folder", make_folder) / "stray.apk").exists()
    shutil.rmtree(folder)
    folder.touch()
    assert (cached("folder", make_folder) / "sound").read_bytes() == CONTENT


@pytest.mark.parametrize("damage", [empty, cut, flip_a_bit_and_set_the_time_back, Path.unlink])
def test_a_damaged_seal_vouches_for_nothing(cache, damage):
    empty(cached("file", make_file))
    (seal,) = (cache / "seals").glob("[0-9a-f]*")
    damage(seal)
    assert cached("file", make_file).read_bytes() == CONTENT


def test_a_warm_start_reads_no_entry(cache, stamps_count_at_once, monkeypatch):
    def start(make_one, make_many):
        seals._sha256_at.cache_clear()
        return cached_while_used("a/file", make_one), cached_while_used("a/folder", make_many)

    file, _ = start(make_file, make_folder)
    start(never, never)
    with monkeypatch.context() as patch:
        patch.setattr(seals, "sha256_of", never)
        start(never, never)
    cut(file)
    assert find("a/file") is None


def test_runs_that_meet_the_damage_together_agree_on_one_entry(cache):
    script = (
        "import os, sys\n"
        "from pinchpoint.toolchain.cache import cached\n"
        "def make(draft):\n"
        "    draft.mkdir()\n"
        "    for name in 'abc': (draft / name).write_text(str(os.getpid()))\n"
        "    print(flush=True), sys.stdin.read()\n"
        "print(*(each.read_text() for each in cached('folder', make).iterdir()))\n"
    )
    cut(cached("folder", make_folder) / "sound")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    runs = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(4)]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.close()
    seen = [word for run in runs for word in run.stdout.read().split()]
    assert [run.wait(60) for run in runs] == [0] * 4
    assert (len(seen), len(set(seen))) == (12, 1)


def test_a_download_is_held_to_its_checksum_with_or_without_a_seal(cache, monkeypatch):
    jar = left_by_the_release(cache / "maven/a/b-1.jar", CONTENT)
    monkeypatch.setattr(maven, "download", never)
    assert maven.artifact("a:b:1", DIGEST) == jar
    monkeypatch.setattr(maven, "download", lambda _, target: make_file(target))
    for _ in range(2):
        flip_a_bit_and_set_the_time_back(jar)
        assert maven.artifact("a:b:1", DIGEST).read_bytes() == CONTENT
        shutil.rmtree(cache / "seals")


def test_an_entry_without_a_seal_is_kept_only_if_it_can_be_checked(cache):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a", CONTENT)
    left_by_the_release(cache / "sound.jar", packed.getvalue())
    assert cached("sound.jar", never).read_bytes() == packed.getvalue()
    flip_a_bit_and_set_the_time_back(left_by_the_release(cache / "bad.jar", packed.getvalue()))
    assert cached("bad.jar", make_file).read_bytes() == CONTENT
    left_by_the_release(cache / "folder/sound", CONTENT)
    assert (cached("folder", make_folder) / "deep/victim").exists()


def test_a_signing_key_without_a_seal_is_kept_unless_it_is_damaged(cache):
    key = generated_key().store.read_bytes()
    shutil.rmtree(cache / "seals")
    assert generated_key().store.read_bytes() == key
    flip_a_bit_and_set_the_time_back(cache / "keys/test-key.p12")
    damaged = (cache / "keys/test-key.p12").read_bytes()
    shutil.rmtree(cache / "seals")
    assert generated_key().store.read_bytes() not in (key, damaged)


@each_damage
def test_a_server_asks_for_a_damaged_upload_again(cache, damage):
    uploads.keep(DIGEST, [CONTENT])
    damage(cache / "uploads" / DIGEST)
    assert not uploads.is_kept(DIGEST)
    uploads.keep(DIGEST, [CONTENT])
    assert uploads.is_kept(DIGEST)


def test_all_that_is_prepared_for_an_app_is_made_again(tmp_path, monkeypatch):
    splits = split_off(fixture_apk("phone"), "de", tmp_path)
    with zipfile.ZipFile(tmp_path / "set.apks", "w") as archive:
        for apk in splits.glob("*.apk"):
            archive.write(apk, apk.name)
    (cache := tmp_path / "pinchpoint").mkdir()
    (cache / "maven").symlink_to(cache_dir() / "maven")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def prepare():
        app = open_app(tmp_path / "set.apks")
        woven = weave_cached(app, probes=True, hooks=False)
        with zipfile.ZipFile(translate(woven.apks)) as jar:
            classes = jar.namelist()
        return stored_analysis(app, Rules.REFINED), read_probe_map(woven.probe_map), classes

    before = prepare()
    for pattern, damage in {
        "analysis/*.json": empty,
        "translated/*.jar": cut,
        "woven/*/app.probemap": flip_a_bit_and_set_the_time_back,
        "splits/*/0001.apk": Path.unlink,
    }.items():
        (file,) = cache.glob(pattern)
        damage(file)
    assert prepare() == before

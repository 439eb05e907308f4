import errno
import os
import time

import pytest

from pinchpoint.errors import SetupError
from pinchpoint.toolchain import maven
from pinchpoint.toolchain.cache import cached, cached_while_used


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def files_in(folder):
    return [each for each in folder.rglob("*") if each.is_file()]


def test_a_download_with_the_wrong_checksum_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(maven, "download", lambda _, target: target.write_bytes(b"altered"))
    with pytest.raises(SetupError, match="wrong checksum"):
        maven.jars("guava")
    assert files_in(tmp_path) == []


def test_the_entry_that_another_run_finished_first_is_kept():
    def make_slowly(draft):
        cached("entry", lambda other: other.write_text("first"))
        draft.write_text("second")

    assert cached("entry", make_slowly).read_text() == "first"


def test_a_new_entry_displaces_only_those_unused_for_a_month():
    def ask(name):
        return cached_while_used(f"builds/{name}", lambda draft: (draft / "a").mkdir(parents=True))

    for entry, days in (ask("stale"), 31), (ask("used again"), 31), (ask("recent"), 29):
        os.utime(entry, (0, time.time() - days * 24 * 3600))
    ask("used again")
    assert {each.name for each in ask("new").parent.iterdir()} == {"used again", "recent", "new"}


def test_a_full_disk_is_named_and_leaves_no_half_entry(tmp_path):
    def fill(draft):
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(SetupError, match=r"No space left.*XDG_CACHE_HOME"):
        cached("entry", fill)
    assert files_in(tmp_path) == []


def test_a_cache_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "pinchpoint").touch()
    with pytest.raises(SetupError, match="XDG_CACHE_HOME"):
        cached("a/entry", lambda draft: draft.touch())

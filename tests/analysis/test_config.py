from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.config import PATH_KEYS, Override, load_config
from pinchpoint.errors import InputError

SAMPLE = '[[override]]\nclass = "a.Zoom"\nadd = ["scale"]\nremove = ["fling"]\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_reads_overrides_however_the_file_was_saved(encoding, newline, tmp_path):
    path = tmp_path / "pinchpoint.toml"
    path.write_text(SAMPLE, encoding=encoding, newline=newline)
    assert load_config(path).overrides == (Override("a.Zoom", "", ("scale",), ("fling",)),)


@pytest.mark.parametrize("spelling", ["photo", "@+id/photo", "R.id.photo", "a.b:id/photo"])
def test_an_id_may_be_spelled_as_in_layouts_code_or_dumps(spelling):
    override = Override(view_id=spelling, add=("scale",))
    assert override.matches([], "photo")
    assert not override.matches([], "other") and not override.matches([], "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE.replace("scale", "pinch"), "'pinch'"),
        (SAMPLE.replace("add", "ad"), "unknown field `ad`"),
        (SAMPLE.replace("[[override]]", "[[overrides]]"), "unknown field `overrides`"),
        (SAMPLE.replace("fling", "scale"), "both added and removed"),
        ('[[override]]\nadd = ["scale"]', "needs `class` or `id`"),
        ('[[override]]\nid = "photo"', "needs `add` or `remove`"),
        ("[[override]\n", "line 1"),
        ('avoid_views = [" "]', "an empty name"),
    ],
)
def test_a_mistake_is_named(text, cause, tmp_path):
    path = tmp_path / "pinchpoint.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=cause):
        load_config(path)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(at=st.integers(0, len(SAMPLE)), removed=st.integers(0, 8), added=st.binary(max_size=4))
def test_any_edit_loads_or_gets_a_message(at, removed, added, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "edited.toml"
    path.write_bytes(SAMPLE.encode()[:at] + added + SAMPLE.encode()[at + removed :])
    try:
        config = load_config(path)
    except InputError as error:
        assert str(path) in str(error)
    else:
        assert all(each.add or each.remove for each in config.overrides)


@pytest.mark.parametrize("key", PATH_KEYS)
def test_a_path_starts_from_the_files_folder_and_a_flags_from_the_working_one(
    key, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", "/home/ada")
    file = Path("ci/pinchpoint.toml")
    file.parent.mkdir()
    for written, meant in [("seed", tmp_path / "ci/seed"), ("~/a", "/home/ada/a"), ("/a", "/a")]:
        file.write_text(f'{key} = "{written}"')
        assert load_config(file).to_flat()[key] == str(meant)
    assert load_config(file).overridden({key: "seed"}).to_flat()[key] == "seed"

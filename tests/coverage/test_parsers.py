"""Damaged maps and probe files are refused in one line, or else count without failing."""

import json
import tempfile
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.coverage import Coverage
from pinchpoint.coverage.hits import read_hits
from pinchpoint.coverage.meter import _changes
from pinchpoint.coverage.own_code import Share
from pinchpoint.coverage.probe_map import read_probe_map
from pinchpoint.coverage.xml_reports import acvtool_xml, jacoco_xml
from pinchpoint.errors import InputError

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
values = st.one_of(
    st.none(), st.integers(-2, 40), st.text(max_size=4), st.lists(st.integers(-1, 40), max_size=3)
)


@contextmanager
def scratch_file():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "file")


def places(node):
    """Every container in a JSON value, with each of its keys."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def map_json(sample):
    with zipfile.ZipFile(sample.woven.probe_map) as archive:
        return json.loads(archive.read("map.json"))


def read_edited(document, file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("map.json", json.dumps(document))
    return read_probe_map(file)


@quick
@given(data=st.data())
def test_a_map_with_one_value_changed(sample, data):
    document = map_json(sample)
    choices = list(places(document))
    container, key = choices[data.draw(st.integers(0, len(choices) - 1))]
    container[key] = data.draw(values)
    with scratch_file() as file, suppress(InputError):
        probe_map = read_edited(document, file)
        coverage = Coverage(file, probe_map, b"\1" * probe_map.probes, Share(frozenset()), None)
        counted = coverage.summary()["apk"]["instruction"]
        assert counted["covered"] == counted["total"]
        for write in (jacoco_xml, acvtool_xml):
            write(probe_map.package, coverage.packages(libraries=True))


def test_a_map_from_a_later_format_is_refused(sample, tmp_path):
    with pytest.raises(InputError, match="not a probe map that this version reads"):
        read_edited(map_json(sample) | {"format": 2}, tmp_path / "map")


@quick
@given(position=st.integers(0, 143), change=st.integers(1, 255), cut=st.booleans())
def test_any_damage_to_a_probe_files_header_is_refused(sample, position, change, cut):
    (source,) = sample.lines_run.iterdir()
    content = bytearray(source.read_bytes())
    content[position] ^= change
    with scratch_file() as file, pytest.raises(InputError, match=r"\A[^\n]+\Z"):
        file.write_bytes(content[:position] if cut else content)
        read_hits(file, read_probe_map(sample.woven.probe_map).stamp)


@quick
@given(size=st.integers(1, 20_000), data=st.data())
def test_every_changed_byte_is_found(size, data):
    changed = data.draw(st.sets(st.integers(0, size - 1), max_size=20))
    new = bytes(position in changed for position in range(size))
    assert list(_changes(bytes(size), new, 0)) == sorted(changed)

"""Binary XML and resource tables in each form that build tools give them, and damaged."""

import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devtools.compiling import run_tool
from pinchpoint.apk.binary_xml import ANDROID, parse_xml
from pinchpoint.apk.chunks import CHUNK_FAULTS
from pinchpoint.apk.resource_table import entries_in
from pinchpoint.toolchain.bundletool import aapt2
from pinchpoint.toolchain.maven import jars

SPACE = 'xmlns:android="http://schemas.android.com/apk/res/android"'
MANIFEST = f"""<manifest {SPACE} package="a.b"><uses-sdk android:minSdkVersion="34" />
  <application><activity android:name=".Größe" android:enabled="false" /></application>
</manifest>"""


def linked(folder, *flags):
    """Of ten layouts, one has a second form, so that its configuration is sparse."""
    for name in [*(f"layout/l{number}" for number in range(10)), "layout-land/l7"]:
        file = folder / f"res/{name}.xml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f'<View {SPACE} android:id="@+id/photo" />')
    (folder / "manifest.xml").write_text(MANIFEST)
    run_tool(aapt2(), "compile", "--dir", "res", "-o", "res.zip", cwd=folder)
    link = ("link", "-I", *jars("android"), "--manifest", "manifest.xml", "-o", "a.apk")
    run_tool(aapt2(), *link, *flags, "res.zip", cwd=folder)
    with zipfile.ZipFile(folder / "a.apk") as apk:
        return {name: apk.read(name) for name in apk.namelist()}


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return linked(tmp_path_factory.mktemp("plain"))


def entries(files):
    return list(entries_in(files["resources.arsc"], ("id", "layout")))


def test_a_layout_refers_to_its_id_by_the_tables_number(plain):
    (photo,) = (each for each in entries(plain) if each.name == "photo")
    paths = [each.text for each in entries(plain) if each.name == "l7"]
    assert paths == ["res/layout/l7.xml", "res/layout-land/l7.xml"]
    assert parse_xml(plain[paths[1]]).get(ANDROID + "id") == f"@{photo.number:08X}"


@pytest.mark.parametrize("flag", ["--enable-sparse-encoding", "--enable-compact-entries"])
def test_a_smaller_encoding_has_the_same_entries(plain, flag, tmp_path):
    smaller = linked(tmp_path, flag)
    assert len(smaller["resources.arsc"]) < len(plain["resources.arsc"])
    assert entries(smaller) == entries(plain)


def test_attributes_that_an_obfuscator_renamed_are_known_by_number(plain):
    name, other = ("enabled".encode("utf-16-le"), "ooooooo".encode("utf-16-le"))
    assert name in plain["AndroidManifest.xml"]
    root = parse_xml(plain["AndroidManifest.xml"].replace(name, other))
    assert root.get("package") == "a.b"
    expected = {ANDROID + "name": ".Größe", ANDROID + "enabled": "false"}
    assert root.find("application/activity").attrib == expected


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 4000), st.sampled_from([0, 1, 8, 128, 255])), max_size=6))
def test_damage_is_read_past_or_refused(plain, changes):
    def damaged(name):
        data = bytearray(plain[name])
        for at, value in changes:
            data[at % len(data)] = value
        return bytes(data)

    root = parse_xml(damaged("AndroidManifest.xml"))
    assert root is None or len(list(root.iter())) <= 4
    with suppress(*CHUNK_FAULTS):
        read = entries({"resources.arsc": damaged("resources.arsc")})
        assert {each.type_name for each in read} <= {"id", "layout"}

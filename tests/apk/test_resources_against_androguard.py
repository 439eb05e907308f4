"""Our readers of binary XML and resource tables must agree with androguard's."""

import re
import zipfile

import pytest
from androguard.core.axml import ARSCParser, ARSCResTableEntry, AXMLPrinter
from loguru import logger

from devtools.samples import SAMPLES, sample_apk
from pinchpoint.apk.binary_xml import ANDROID, parse_xml
from pinchpoint.apk.resource_table import entries_in

logger.disable("androguard")

NAMES = ("name", "enabled", "debuggable", "exported", "id", "minSdkVersion", "targetSdkVersion")
KEYS = ("package", "split", "class", *(ANDROID + each for each in NAMES))


def outline(root):
    def value(element, key):
        return re.sub("^@android:", "@", element.get(key, ""))

    return [
        (each.tag.replace("$", "_"), len(each), [value(each, key) for key in KEYS])
        for each in root.iter("*")
    ]


def check_xml(apk, names):
    for name in names:
        data = apk.read(name)
        assert outline(parse_xml(data)) == outline(AXMLPrinter(data).get_xml_obj()), name


def check_table(data):
    """Returns the layouts' paths."""
    theirs = set()
    for chunks in ARSCParser(data).packages.values():
        for entry in (each for each in chunks if isinstance(each, ARSCResTableEntry)):
            kind = chunks[1].getString((entry.mResId >> 16 & 0xFF) - 1)
            if kind in ("id", "layout"):
                theirs.add((entry.mResId, kind, entry.get_value()))
    ours = list(entries_in(data, ("id", "layout")))
    assert {each[:3] for each in ours} == theirs
    return sorted({each.text for each in ours if each.type_name == "layout"} - {""})


@pytest.mark.parametrize("name", SAMPLES)
def test_reads_what_androguard_reads(name):
    with zipfile.ZipFile(sample_apk(name)) as apk:
        has_table = "resources.arsc" in apk.namelist()
        layouts = check_table(apk.read("resources.arsc")) if has_table else []
        check_xml(apk, ["AndroidManifest.xml", *layouts[:: len(layouts) // 20 + 1]])

import io
import shutil
import zipfile

import lxml.html
import pytest
from lxml import etree

from pinchpoint.apk import open_app
from pinchpoint.commands.coverage import (
    merge_coverage,
    pull_coverage,
    report_coverage,
    reset_coverage,
)
from pinchpoint.commands.instrument import instrument
from pinchpoint.coverage import Meter, weave_cached
from pinchpoint.errors import InputError
from pinchpoint.toolchain.maven import jars


@pytest.fixture(scope="module")
def merged(sample, tmp_path_factory):
    """A coverage folder and a run folder, merged."""
    folder = tmp_path_factory.mktemp("reports")
    pull_coverage(sample.lines_run, sample.woven.probe_map, folder / "pulled")
    meter = Meter(sample.woven, sample.hostile_run, ["cases.Hostile.run()Ljava/lang/Object;"])
    meter.poll()
    meter.save(folder / "run" / "coverage")
    merge_coverage([folder / "pulled", folder / "run"], folder / "merged")
    return folder / "merged"


def counters(element):
    return {
        counter.get("type"): (int(counter.get("covered")), int(counter.get("missed")))
        for counter in element.findall("counter")
    }


def test_merging_unites_the_runs(merged):
    summary = report_coverage(merged)
    assert summary["instruction"] == {"covered": 10, "total": 12}
    assert summary["gesture_method"] == {"covered": 1, "total": 1}
    assert report_coverage(merged, library=["cases.Hostile"])["instruction"]["covered"] == 8


def test_the_xml_is_valid_for_jacoco_and_has_lines(merged, tmp_path):
    report_coverage(merged, tmp_path / "coverage.xml")
    with zipfile.ZipFile(jars("jacoco")[1]) as jar:
        dtd = etree.DTD(io.BytesIO(jar.read("org/jacoco/report/xml/report.dtd")))
    document = etree.parse(tmp_path / "coverage.xml")

    dtd.assertValid(document)
    assert document.docinfo.public_id == "-//JACOCO//DTD Report 1.1//EN"
    assert counters(document.getroot()) == {
        "INSTRUCTION": (10, 2),
        "BRANCH": (1, 1),
        "LINE": (5, 1),
        "COMPLEXITY": (2, 2),
        "METHOD": (2, 1),
        "CLASS": (2, 1),
    }
    lines = document.findall(".//sourcefile[@name='Lines.java']/line")
    assert [[int(line.get(key)) for key in ("nr", "mi", "ci", "mb", "cb")] for line in lines] == [
        [41, 0, 1, 0, 0],
        [42, 0, 1, 0, 0],
        [43, 0, 4, 1, 1],
        [44, 1, 0, 0, 0],
        [45, 0, 2, 0, 0],
    ]
    assert document.find(".//class[@name='cases/LineNumbers']/method").get("line") == "41"
    hostile = document.find(".//class[@name='cases/Hostile']")
    assert hostile.get("sourcefilename") == "../<b>&\ufffd\ufffd[31m.java"
    assert [package.get("name") for package in document.findall("package")] == ["", "cases"]


def test_the_acvtool_format_has_its_elements_in_its_order(merged, tmp_path):
    report_coverage(merged, tmp_path / "acv.xml", format="acvtool", libraries=True)
    text = (tmp_path / "acv.xml").read_text()

    both = (
        '<counter covered="8" missed="1" type="INSTRUCTION"/>'
        '<counter covered="1" missed="0" type="METHOD"/>'
    )
    assert text.startswith('<report name="example.pinch"><package name="">')
    assert '<package name="androidx/core">' in text
    assert text.endswith(
        '<class name="cases/LineNumbers"><method name="run" desc="()Ljava/lang/Object;">'
        f"{both}</method>{both}</class></package></report>"
    )


def test_html_leads_from_packages_to_instructions_and_keeps_text_as_text(merged, tmp_path):
    report_coverage(merged, tmp_path / "html", format="html")

    def follow(*labels):
        page = lxml.html.parse(tmp_path / "html" / "index.html")
        for label in labels:
            (link,) = page.xpath("//main//a[text()=$label]/@href", label=label)
            page = lxml.html.parse(tmp_path / "html" / link)
        return page

    page = follow("cases", "LineNumbers")
    assert page.xpath("//tr[@class='missed']/td/text()") == ["44", "no", "000c: const/4 v1, 1"]
    assert page.xpath("//tr[@class='partly']/td/text()")[1:] == [
        "1 of 2 ways",
        "000a: if-eqz v1, :000d",
    ]
    hostile = follow("cases", "Hostile")
    assert hostile.xpath("//script") == []
    assert "<script>alert(1)</script>" in hostile.getroot().text_content()


def test_a_desktop_run_merges_with_the_instrumented_apps_data(sample, merged, tmp_path):
    woven = weave_cached(open_app(sample.original), probes=True, hooks=True)
    Meter(woven, tmp_path).save(tmp_path / "run" / "coverage")
    both = merge_coverage([tmp_path / "run", merged], tmp_path / "both")
    assert both.summary() == report_coverage(merged)


def test_reset_zeroes_the_files_in_place(sample, tmp_path):
    probes = shutil.copytree(sample.lines_run, tmp_path / "probes")
    (file,) = probes.iterdir()
    inode = file.stat().st_ino

    assert reset_coverage(probes) == 1

    assert file.stat().st_ino == inode
    pulled = pull_coverage(probes, sample.woven.probe_map, tmp_path / "pulled")
    assert not any(pulled.hits)


def test_saved_coverage_is_neither_reset_nor_overwritten(merged, sample):
    before = {file: file.read_bytes() for file in merged.iterdir()}
    with pytest.raises(InputError, match="holds saved coverage"):
        reset_coverage(merged)
    with pytest.raises(InputError, match="exists already"):
        pull_coverage(sample.lines_run, sample.woven.probe_map, merged)
    with pytest.raises(InputError, match="exists already"):
        report_coverage(merged, merged / "scope.json")
    assert {file: file.read_bytes() for file in merged.iterdir()} == before


def test_data_is_refused_with_the_map_of_another_apk_or_weaving(sample, merged, tmp_path):
    other_apk = shutil.copy(sample.original, tmp_path / "other.apk")
    with zipfile.ZipFile(other_apk, "a") as archive:
        archive.writestr("assets/new", b"")
    other = instrument(other_apk, tmp_path / "a.apk")
    partial = instrument(sample.original, tmp_path / "b.apk", exclude=["cases.Hostile"])

    with pytest.raises(InputError, match="comes from another APK"):
        pull_coverage(sample.lines_run, other.probe_map, tmp_path / "out")
    with pytest.raises(InputError, match="instrumented in another way"):
        pull_coverage(sample.lines_run, partial.probe_map, tmp_path / "out")
    Meter(other, tmp_path).save(tmp_path / "other")
    with pytest.raises(InputError, match="comes from another APK"):
        merge_coverage([merged, tmp_path / "other"], tmp_path / "out")
    with pytest.raises(InputError, match="not the app that was instrumented"):
        report_coverage(merged, app=other_apk)
    assert not (tmp_path / "out").exists()

"""Coverage as XML, in JaCoCo's format and in ACVTool's."""

import re

from lxml import etree

from pinchpoint.coverage.counting import ClassResult, Counts, PackageResult, SourceResult, total

_JACOCO_DOCTYPE = '<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd">'
_JACOCO_TYPES = ("INSTRUCTION", "BRANCH", "LINE", "COMPLEXITY", "METHOD", "CLASS")
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def jacoco_xml(app: str, packages: list[PackageResult]) -> bytes:
    report = etree.Element("report", name=_text(app))
    for package in packages:
        element = _child(report, "package", name=_slashed(package.name))
        for each in package.classes:
            _jacoco_class(element, each)
        for source in package.sources:
            _jacoco_source(element, source)
        _jacoco_counters(element, package.counts)
    _jacoco_counters(report, total(package.counts for package in packages))
    return etree.tostring(
        report, encoding="UTF-8", xml_declaration=True, standalone=True, doctype=_JACOCO_DOCTYPE
    )


def acvtool_xml(app: str, packages: list[PackageResult]) -> bytes:
    report = etree.Element("report", name=_text(app))
    for package in packages:
        element = _child(report, "package", name=_slashed(package.name))
        for each in package.classes:
            owner = _child(element, "class", name=_slashed(each.name))
            for result in each.methods:
                method = result.method
                _acvtool_counters(
                    _child(owner, "method", name=method.name, desc=method.descriptor), result.counts
                )
            _acvtool_counters(owner, each.counts)
    return etree.tostring(report, encoding="UTF-8", xml_declaration=False)


def _jacoco_class(package: etree._Element, result: ClassResult) -> None:
    element = _child(package, "class", name=_slashed(result.name), sourcefilename=result.source)
    for each in result.methods:
        method = each.method
        child = _child(
            element, "method", name=method.name, desc=method.descriptor, line=method.line or None
        )
        _jacoco_counters(child, each.counts)
    _jacoco_counters(element, result.counts)


def _jacoco_source(package: etree._Element, source: SourceResult) -> None:
    element = _child(package, "sourcefile", name=source.name)
    for number, line in source.lines.items():
        ran, forks = line.instruction, line.branch
        _child(
            element,
            "line",
            nr=number,
            mi=ran.missed,
            ci=ran.covered,
            mb=forks.missed,
            cb=forks.covered,
        )
    _jacoco_counters(element, source.counts)


def _jacoco_counters(parent: etree._Element, counts: Counts) -> None:
    for name, count in zip(_JACOCO_TYPES, counts, strict=True):
        if count.total:
            _child(parent, "counter", type=name, missed=count.missed, covered=count.covered)


def _acvtool_counters(parent: etree._Element, counts: Counts) -> None:
    for name, count in (("INSTRUCTION", counts.instruction), ("METHOD", counts.method)):
        if count.total:
            _child(parent, "counter", covered=count.covered, missed=count.missed, type=name)


def _child(parent: etree._Element, tag: str, **attributes: str | int | None) -> etree._Element:
    present = {
        name: _text(value) if isinstance(value, str) else str(value)
        for name, value in attributes.items()
        if value is not None
    }
    return etree.SubElement(parent, tag, present)


def _slashed(dotted: str) -> str:
    return dotted.replace(".", "/")


def _text(value: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", value)

"""`junit.xml`. It has an error for an incomplete run, a failure for a failed one, or neither."""

from lxml import etree

from pinchpoint.report.findings import Story, stories
from pinchpoint.report.text import visible
from pinchpoint.runs.reading import StoredRun

_MAX_STEPS = 50
_PROPERTIES = ("verdict", "strategy", "seed", "device", "hooks", "fail_on", "stop_reason", "steps")


def junit_xml(run: StoredRun) -> bytes:
    summary = run.summary
    seconds = f"{sum(summary.seconds.values()):.2f}"
    suites = etree.Element("testsuites", name="pinchpoint")
    suite = _child(suites, "testsuite", name=summary.package)
    properties = _child(suite, "properties")
    for name in _PROPERTIES:
        if (value := getattr(summary, name)) not in (None, ""):
            _child(properties, "property", name=name, value=str(value))

    case = _child(suite, "testcase", classname=summary.package, name="explore", time=seconds)
    reasons = "\n".join(summary.verdict_reasons)
    if summary.verdict == "incomplete":
        _child(case, "error", reasons, type="incomplete", message=reasons.partition("\n")[0])
    if remarks := "\n".join([*summary.verdict_reasons, *summary.notices]):
        _child(case, "system-out", remarks)
    for story in stories(run):
        _add_finding(suite, summary.package, story)

    counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in (suites, suite):
        for name, tag in counted.items():
            element.set(name, str(len(suite.findall(f".//{tag}"))))
        element.set("time", seconds)
    return etree.tostring(suites, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add_finding(suite: etree._Element, package: str, story: Story) -> None:
    finding, files = story.finding, story.files
    # CI systems follow a test by its name, so that holds nothing that varies between runs.
    name = f"{story.title}{f' in {story.place}' * bool(story.place)} [{finding.id}]"
    case = _child(suite, "testcase", classname=package, name=name, time="0")
    steps = [f"{number}. {words}" for number, words in enumerate(files.steps, 1)]
    if len(steps) > _MAX_STEPS:
        steps[:-_MAX_STEPS] = ["(steps.txt has the earlier steps)"]
    details = "\n".join(
        [
            *[finding.message] * finding.is_glitch,
            story.standing,
            "",
            files.start,
            *steps,
            "",
            story.command,
            "",
            files.stack,
        ]
    )
    if story.fails:
        message = ": ".join(filter(None, (story.exception, finding.message)))
        _child(case, "failure", details, type=finding.exception, message=message)
    else:
        _child(case, "skipped", message=story.standing)
        _child(case, "system-out", details)


def _child(
    parent: etree._Element, tag: str, text: str | None = None, **attributes: str
) -> etree._Element:
    child = etree.SubElement(parent, tag, {k: visible(v) for k, v in attributes.items()})
    child.text = text and visible(text)
    return child

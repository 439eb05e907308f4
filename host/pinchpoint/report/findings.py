"""A finding as both reports tell it."""

from dataclasses import dataclass

from pinchpoint.report.text import simple_name
from pinchpoint.runs.reading import FindingFiles, StoredRun
from pinchpoint.runs.records import FindingRecord

_STATUS_ORDER = ("confirmed", "flaky", "unconfirmed")


@dataclass(frozen=True)
class Story:
    finding: FindingRecord
    files: FindingFiles
    fails: bool

    @property
    def title(self) -> str:
        return self.finding.wording.title

    @property
    def exception(self) -> str:
        return simple_name(self.finding.exception)

    @property
    def place(self) -> str:
        return self.finding.short_place

    @property
    def command(self) -> str:
        plugin = " --plugin FILE.py" * self.finding.needs_plugin
        return f"pinchpoint replay {self.files.replay}{plugin}"

    @property
    def standing(self) -> str:
        finding = self.finding
        how = f" {finding.replayed}" if finding.replayed else " from a clean start"
        replayed = {
            "confirmed": f"It recurred when replayed{how}.",
            "flaky": f"It recurred only some of the time when replayed{how}.",
            "unconfirmed": "It was seen while exploring, and no replay has shown it again.",
        }[finding.status]
        if finding.is_glitch and not finding.needs_plugin:
            replayed += " Its control, which leaves out the suspect part, went well."
        if finding.known:
            return f"{replayed} It is listed in --known, so it does not fail the run."
        if self.fails:
            return replayed
        if finding.is_glitch and not finding.is_rule:
            return f"{replayed} A glitch fails the run only if confirmed, with --fail-on glitch."
        return f"{replayed} The run cannot pass until it is mended or listed in --known."


def stories(run: StoredRun) -> list[Story]:
    """Those that fail the run come first."""
    summary = run.summary
    ordered = sorted(
        (each for each in summary.findings + summary.glitches if not each.is_untried),
        key=lambda f: (f.known, f.is_glitch and not f.is_rule, _STATUS_ORDER.index(f.status)),
    )
    return [Story(each, run.files_of(each), each.fails(summary.fail_on)) for each in ordered]

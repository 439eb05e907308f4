"""A run keeps the app's log, and each finding its end."""

from devtools.fixtures import fixture_apk
from pinchpoint.scripting import open_device


def test_the_log_is_in_the_folder_the_finding_and_the_report(tmp_path):
    options = {"hooks": "off", "probes": False, "activity": "Logs", "triage_time": "0s"}
    with open_device(fixture_apk("phone"), tmp_path, **options) as app:
        app.launch()
        for button in ("Levels", "Flood", "Die"):
            app.perform(button)
    lines = (tmp_path / "logcat.txt").read_text().splitlines()
    assert lines[0] == "--------- the app starts"
    first_step = lines.index('--------- step 1: click on TextView "Levels"')
    assert lines[first_step + 1].startswith("06-11 10:00:")
    assert lines[first_step + 1].endswith(" 20000 20000 D Logs    : two")
    assert lines[first_step + 2].endswith(" D Logs    : lines")
    assert lines[-1] == "--------- the app died: java.lang.IllegalStateException"

    last = next(tmp_path.glob("findings/*/logcat.txt")).read_text().splitlines()
    assert len(last) == 100
    assert last[-1].endswith("last <b>words</b>  [2J")
    assert "last &lt;b&gt;words" in (tmp_path / "report.html").read_text()

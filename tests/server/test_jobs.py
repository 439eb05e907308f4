import pytest

from devtools.fixtures import fixture_apk
from tests.support.cli import pinchpoint
from tests.support.serving import TOKEN, server_process


@pytest.mark.full
def test_a_served_device_and_a_local_one_explore_one_graph(tmp_path, monkeypatch):
    monkeypatch.setenv("PINCHPOINT_TOKEN", TOKEN)
    with server_process() as server:
        flags = ("--device", f"{server.url},desktop", "--hooks", "woven", "--triage-time", 0)
        run = pinchpoint(
            "explore", fixture_apk("journal"), *flags, "--max-steps", 400, out=tmp_path / "run"
        )
    assert (run.summary["stop_reason"], {step["job"] for step in run.steps}) == ("steps", {1, 2})
    assert "example.journal.Editor" in run.summary["activities"]["visited"]

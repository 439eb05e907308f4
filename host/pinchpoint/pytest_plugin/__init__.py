"""The pytest plugin. See docs/testing.md.

Every pytest run on the machine imports this file, so the rest waits until a test asks for the app.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from pinchpoint.pytest_plugin.bench import Bench
    from pinchpoint.scripting import Session

_SETTINGS = {
    "app": ("APK", "The app to test."),
    "device": ("DEVICE", "desktop, a serial or grpc://…; for several workers, parted by commas."),
    "config": ("FILE", "A config file with options and set-up steps."),
    "out": ("DIR", "For pictures of failures, coverage and run folders. Default: pinchpoint-out."),
}
_MARKER = "pinchpoint(app=None, config=None, launch=True, **options): how the `app` fixture runs"


class _Runs:
    """Gathers the run folders of this process, or of its xdist workers, and sums them up."""

    def __init__(self) -> None:
        self.folders: list[str] = []

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self.folders += getattr(node, "workeroutput", {}).get("pinchpoint", [])

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        if self.folders and not hasattr(config, "workeroutput"):
            from pinchpoint.pytest_plugin.results import merged_coverage

            for line in merged_coverage(self.folders):
                terminalreporter.write_line(line)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pinchpoint", "gesture tests of Android apps")
    for name, (metavar, words) in _SETTINGS.items():
        group.addoption(f"--pinchpoint-{name}", metavar=metavar, help=words)
        parser.addini(f"pinchpoint_{name}", words)
    group.addoption(
        "--pinchpoint-update", action="store_true", help="Store screenshots instead of comparing."
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", _MARKER)
    config.pluginmanager.register(_Runs(), "pinchpoint-runs")


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """A run folder has a test for each finding. They run only if they or the folder are named."""
    files = (collection_path / name for name in ("steps.jsonl", "report.html"))
    return all(map(os.path.isfile, files)) or None


@pytest.fixture(scope="session")
def _pinchpoint_bench(request: pytest.FixtureRequest, pytestconfig: pytest.Config) -> Bench:
    from pinchpoint.pytest_plugin.bench import Bench

    runs: Any = pytestconfig.pluginmanager.get_plugin("pinchpoint-runs")
    getattr(pytestconfig, "workeroutput", {})["pinchpoint"] = runs.folders
    bench = Bench(request.session, runs.folders)
    # Its hooks see every test, so they are added only now.
    pytestconfig.pluginmanager.register(bench)
    return bench


@pytest.fixture
def pinchpoint_app(request: pytest.FixtureRequest, _pinchpoint_bench: Bench) -> Session:
    """The Android app, started afresh with no data. A crash fails the test."""
    __tracebackhide__ = True
    return _pinchpoint_bench.session_for(request.node)


@pytest.fixture
def app(pinchpoint_app: Session) -> Session:
    """The short name of `pinchpoint_app`."""
    return pinchpoint_app

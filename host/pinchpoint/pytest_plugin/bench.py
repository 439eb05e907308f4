"""The devices of one pytest process, and the watch over each test that uses one."""

from collections.abc import Generator
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

import pytest

from pinchpoint.errors import PinchpointError
from pinchpoint.options.address import DeviceAddress
from pinchpoint.pytest_plugin.choices import choices_for, out_folder
from pinchpoint.pytest_plugin.results import Results
from pinchpoint.scripting import Session, open_device
from pinchpoint.scripting.expecting import ExpectationFailed, Pictures

__tracebackhide__ = True

_TIMEOUT_S = 5
# Each is a JVM. Any other device can be had only once.
_MAX_DESKTOPS = 2
_SESSION = pytest.StashKey[Session]()


class _Open(NamedTuple):
    session: Session
    closing: ExitStack


class Bench:
    def __init__(self, run: pytest.Session, folders: list[str]) -> None:
        """It adds each device's run folder to `folders`."""
        self._config = run.config
        users = (
            each for each in run.items if "pinchpoint_app" in getattr(each, "fixturenames", ())
        )
        self._last_user = ["", *(each.nodeid for each in users)][-1]
        self._folders = folders
        self._results: Results | None = None
        self._open: dict[str, _Open] = {}
        """By their options, the last used last."""
        self._refused: dict[str, str] = {}

    def session_for(self, item: pytest.Item) -> Session:
        try:
            choices = choices_for(item)
            session = self._device(choices.device)
            updates = self._config.getoption("pinchpoint_update")
            pictures = Pictures(item.path.parent, self._folder().pictures_of(item.nodeid), updates)
            session._begin_test(pictures, _TIMEOUT_S)
            item.stash[_SESSION] = session
            if choices.start is not None:
                session.launch(**choices.start)
        except PinchpointError as error:
            raise pytest.fail.Exception(f"pinchpoint: {error}", pytrace=False) from None
        return session

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        yield
        if session := item.stash.get(_SESSION, None):
            session._end_test()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """A plain `assert` gets the screen too."""
        report = yield
        session = item.stash.get(_SESSION, None) if report.when != "teardown" else None
        is_told = call.excinfo is not None and call.excinfo.errisinstance(ExpectationFailed)
        if session and report.failed and not is_told:
            with suppress(PinchpointError, OSError):
                evidence = session._evidence()
                if add_section := getattr(report.longrepr, "addsection", None):
                    add_section("The app", evidence)
        return report

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        """The rest of a mixed suite should not pay for devices that it does not use."""
        if nodeid == self._last_user:
            self._close_all()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        self._close_all()

    def _close_all(self) -> None:
        with ExitStack() as every:
            while self._open:
                every.push(self._open.popitem()[1].closing)

    def _folder(self) -> Results:
        if self._results is None:
            worker = getattr(self._config, "workerinput", {})
            folder = out_folder(self._config)
            self._results = Results(
                folder, worker.get("testrunuid"), worker.get("workerid", "main")
            )
        return self._results

    def _device(self, options: dict[str, Any]) -> Session:
        key = repr(sorted(options.items()))
        if key in self._refused:
            raise PinchpointError(self._refused[key])  # Or every test would wait for the same end.
        if key in self._open:
            self._open[key] = self._open.pop(key)
            return self._open[key].session
        most = _MAX_DESKTOPS if DeviceAddress.parse(options["device"]).is_local_desktop else 1
        while len(self._open) >= most:
            self._open.pop(next(iter(self._open))).closing.close()
        closing, folder = ExitStack(), self._folder().new_run()
        # The test that meets a crash is its own replay.
        options = {"triage_time": 0, **options}
        try:
            session = closing.enter_context(open_device(out=folder, **options))
        except PinchpointError as error:
            self._refused[key] = str(error)
            raise
        self._folders.append(str(folder))
        self._open[key] = _Open(session, closing)
        return session

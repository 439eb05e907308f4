import shutil
import socket
import tempfile
from pathlib import Path

import pytest

from devtools.fixtures import APPS, fixture_apk
from pinchpoint.devices.desktop import Isolation, check_isolation
from pinchpoint.errors import SetupError
from tests.support.live import live_app


@pytest.fixture(scope="module")
def snooper(tmp_path_factory):
    """An app that knows the name of a file in the home folder, and a port that is listening."""
    with (
        tempfile.NamedTemporaryFile("w", dir=Path.home(), prefix=".pinchpoint-test-") as secret,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        secret.write("secret")
        secret.flush()
        source = shutil.copytree(APPS / "snooper", tmp_path_factory.mktemp("app") / "snooper")
        (targets,) = source.rglob("Targets.java")
        text = targets.read_text().replace('""', f'"{secret.name}"')
        targets.write_text(text.replace("= 0", f"= {listener.getsockname()[1]}"))
        yield fixture_apk(str(source))


@pytest.mark.parametrize(
    ("isolation", "seen"),
    [
        (Isolation.FULL, ["unreadable", "unreachable"]),
        # Without the sandbox both attempts work, so it is the sandbox that stops them.
        (Isolation.NONE, ["secret", "connected"]),
    ],
)
def test_the_sandbox_hides_the_home_folder_and_loopback(snooper, isolation, seen):
    with live_app(snooper, isolation=isolation) as app:
        app.launch()
        assert app.notes == seen


def test_without_bubblewrap_a_run_is_refused_unless_the_user_waives_the_sandbox(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SetupError, match=r"install bubblewrap.*--no-sandbox"):
        check_isolation(Isolation.FULL)
    check_isolation(Isolation.NONE)

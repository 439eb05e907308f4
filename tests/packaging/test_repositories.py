"""Where jars come from."""

import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pinchpoint.errors import SetupError
from pinchpoint.toolchain.maven import download

VARIABLE = "PINCHPOINT_MAVEN_REPOSITORIES"


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (folder := tmp_path / "served/full/a/b/tool/1.0").mkdir(parents=True)
    (folder / "tool-1.0.jar").write_bytes(b"content")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def unreachable():
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{never_listening.getsockname()[1]}"


def test_each_named_repository_is_tried_in_turn(mirror, unreachable, tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, f"{unreachable}, {mirror}/empty,{mirror}/full/")
    download("a.b:tool:1.0", tmp_path / "tool.jar")
    assert (tmp_path / "tool.jar").read_bytes() == b"content"
    with pytest.raises(SetupError, match=rf"\(ConnectionError, not served\); .*{VARIABLE}$"):
        download("a.b:other:1.0", tmp_path / "other.jar")


def test_a_setting_that_is_no_address_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, "nexus")
    with pytest.raises(SetupError, match="no web address"):
        download("a.b:tool:1.0", tmp_path / "tool.jar")

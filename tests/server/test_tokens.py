"""The token that a server on loopback makes, and who can come by it."""

import os
import shutil
import stat
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
import trio

from pinchpoint.devices.desktop.sandbox import Isolation, Sandbox
from pinchpoint.devices.grpc.connection import Connection, Server
from pinchpoint.devices.grpc.local_tokens import local_token, published, token_folder
from pinchpoint.devices.grpc.messages import Files
from pinchpoint.errors import InputError, SetupError
from pinchpoint.options.address import Endpoint
from pinchpoint.server import Listener, Policy
from tests.support.serving import TOKEN, Cable, server_process


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def ask(url):
    with closing(Connection(Server.at(url))) as connection:
        return trio.run(connection.call, "FindMissing", Files(()), Files, 60)


def test_the_file_is_private_under_any_umask_and_goes_with_the_server(stand_ins):
    umask = os.umask(0)
    try:
        stand_ins.start()
    finally:
        os.umask(umask)
    (file,) = token_folder().iterdir()
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]
    stand_ins.stop()
    assert not file.exists()


@pytest.mark.parametrize(
    ("listen", "host"), [("127.0.0.1", "LocalHost"), ("localhost", "127.0.0.1")]
)
def test_a_client_finds_it_under_either_name_of_loopback(stand_ins, listen, host):
    stand_ins.start(f"{listen}:0")
    assert ask(f"grpc://{host}:{stand_ins.url.rpartition(':')[2]}") == Files(())


def test_two_servers_have_a_token_each_and_one_that_cannot_listen_changes_none(stand_ins):
    stand_ins.start()
    first = stand_ins.url
    stand_ins.start()
    with pytest.raises(InputError, match="cannot listen"):
        trio.run(
            Listener.parse(stand_ins.target, None, None, None).serve, Policy(), 30, pytest.fail
        )
    assert len({file.read_text() for file in token_folder().iterdir()}) == 2
    assert ask(first) == ask(stand_ins.url) == Files(())


async def test_a_client_follows_a_server_that_was_killed_and_started_again(capfd):
    async def call():
        return await connection.call("FindMissing", Files(()), Files, 60, patient=True)

    with server_process() as first, closing(Connection(Server.at(first.url))) as connection:
        await call()
        (file,) = token_folder().iterdir()
        old = file.read_text()
        first.kill()
        first.wait(60)
        with server_process("--listen", f"127.0.0.1:{first.port}"):
            assert await call() == Files(())
            new = file.read_text()
    assert old != new
    printed = first.url + capfd.readouterr().err
    assert old not in printed and new not in printed


def test_it_is_sent_to_no_other_host_and_no_other_port(stand_ins):
    stand_ins.start()
    port = Endpoint.parse(stand_ins.target).port
    for host in ("lab.example", "localhost.example", "192.0.2.1", "0.0.0.0", "127.0.0.2"):
        assert Server.at(f"grpcs://{host}:{port}").credentials() == []
    with closing(Cable(port)) as tunnel, pytest.raises(SetupError, match="needs a token"):
        ask(f"grpc://127.0.0.1:{tunnel.port}")


def test_a_token_that_the_user_gives_comes_first_and_is_not_copied(stand_ins, monkeypatch):
    stand_ins.start()
    monkeypatch.setenv("PINCHPOINT_TOKEN", TOKEN)
    with pytest.raises(SetupError, match=r"refused the token.*unset it"):
        ask(stand_ins.url)
    stand_ins.stop()
    stand_ins.start()
    assert not list(token_folder().iterdir())


@pytest.mark.parametrize("mode", [0o640, 0o604, 0o602])
def test_a_client_refuses_a_file_that_is_open_to_others(mode):
    endpoint = Endpoint("127.0.0.1", 1)
    with published(endpoint, TOKEN):
        assert local_token(endpoint) == TOKEN
        next(token_folder().iterdir()).chmod(mode)
        with pytest.raises(InputError, match="owner alone"):
            local_token(endpoint)


def test_a_server_refuses_a_token_file_that_other_users_can_reach():
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        (file := Path(name, "token")).write_text(TOKEN)
        file.chmod(0o644)
        assert Listener.parse("127.0.0.1:0", file, None, None).token == TOKEN
        file.parent.chmod(0o755)
        with pytest.raises(InputError, match="chmod 600"):
            Listener.parse("127.0.0.1:0", file, None, None)
        file.chmod(0o600)
        assert Listener.parse("127.0.0.1:0", file, None, None).token == TOKEN


def test_a_server_does_not_start_without_a_place_for_its_token(tmp_path):
    (tmp_path / "state").touch()
    with pytest.raises(SetupError, match="XDG_STATE_HOME"):
        trio.run(Listener.parse("127.0.0.1:0", None, None, None).serve, Policy(), 30, pytest.fail)


def test_the_sandbox_hides_the_token_even_with_the_network(stand_ins, tmp_path, monkeypatch):
    stand_ins.start()
    (file,) = token_folder().iterdir()
    child, _ = Sandbox(Isolation.NETWORK_ALLOWED, tmp_path).start(
        [shutil.which("sh"), "-c", 'read _; cat "$0"', str(file)]
    )
    shown, complaint = child.communicate(b"\n", timeout=60)
    assert (shown, b"No such file" in complaint) == (b"", True)

    monkeypatch.setenv("XDG_STATE_HOME", "/usr/src/app/.local/state")
    with pytest.raises(InputError, match="an app in the sandbox could read"):
        Listener.parse("127.0.0.1:0", None, None, None)

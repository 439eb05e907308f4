"""Who may call, what they may order, and what they may upload."""

import hashlib
import logging
import os
import zipfile
from pathlib import Path

import grpc
import pytest
from google.protobuf import message_factory
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from pinchpoint.commands.serve import serve
from pinchpoint.coverage.probe_map import Stamp
from pinchpoint.devices.grpc import wire
from pinchpoint.devices.grpc.access import read_token
from pinchpoint.devices.grpc.connection import Server
from pinchpoint.devices.grpc.messages import Prepare, ProbePage, Terms
from pinchpoint.devices.grpc.wire import RPCS, encode
from pinchpoint.errors import DeviceError, InputError, SetupError
from pinchpoint.options.address import ServerAddress
from pinchpoint.provisioning.remote_data import unpack_data
from pinchpoint.provisioning.remote_probes import ProbeMirror
from pinchpoint.server import Listener, Policy, leases, uploads
from tests.support.serving import TOKEN, certificate

Code = grpc.StatusCode
PATHS = {name: f"/{rpc.containing_service.full_name}/{name}" for name, rpc in RPCS.items()}


def owners(lab):
    return Server.at(lab.url).credentials()


def status(lab, path, bodies=(b"",), metadata=None):
    metadata = owners(lab) if metadata is None else metadata
    with grpc.insecure_channel(lab.target) as channel:
        call = channel.stream_stream(path)(iter(bodies), timeout=60, metadata=metadata)
        try:
            list(call)
        except grpc.RpcError as error:
            return error.code()
        return Code.OK


def upload(lab, content, digest=None):
    first = {"file": digest or hashlib.sha256(content).hexdigest()}
    bodies = [encode(each, RPCS["Upload"].input_type) for each in (first, {"chunk": content})]
    return status(lab, PATHS["Upload"], bodies)


@pytest.mark.parametrize("shown", [None, "Bearer ", f"Bearer {TOKEN}x", f"Bearer {TOKEN[:-1]}"])
@pytest.mark.parametrize("given", [TOKEN, ""])
def test_without_the_token_no_service_answers(stand_ins, monkeypatch, shown, given):
    monkeypatch.setenv("PINCHPOINT_TOKEN", given)
    stand_ins.start()
    health = "/grpc.health.v1.Health/Check"
    others = [health, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"]
    metadata = [("authorization", shown)] if shown else []
    codes = {status(stand_ins, path, metadata=metadata) for path in [*PATHS.values(), *others]}
    assert codes == {Code.UNAUTHENTICATED}
    assert status(stand_ins, health) == Code.OK


@pytest.mark.parametrize(
    ("token", "told"), [("", "needs a token"), ("x" * 16, "refused the token")]
)
def test_a_refused_client_is_told_why(stand_ins, monkeypatch, token, told):
    monkeypatch.setenv("PINCHPOINT_TOKEN", TOKEN)
    stand_ins.start()
    monkeypatch.setenv("PINCHPOINT_TOKEN", token)
    with pytest.raises(SetupError, match=told):
        stand_ins.devices().prepare()
    assert not stand_ins.ordered


def test_a_client_does_not_trust_a_certificate_that_it_was_not_given(
    stand_ins, tmp_path, monkeypatch
):
    stand_ins.start(tls=certificate(tmp_path / "ours"))
    monkeypatch.setenv("PINCHPOINT_CA_FILE", str(certificate(tmp_path / "theirs")[0]))
    with pytest.raises(DeviceError, match="PINCHPOINT_CA_FILE"):
        stand_ins.devices().prepare()


class Showing(grpc.UnaryUnaryClientInterceptor, grpc.StreamStreamClientInterceptor):
    def __init__(self, metadata):
        self._metadata = metadata

    def intercept_unary_unary(self, continuation, details, request):
        return continuation(details._replace(metadata=self._metadata), request)

    intercept_stream_stream = intercept_unary_unary


def test_health_and_reflection(stand_ins):
    stand_ins.start()
    with grpc.insecure_channel(stand_ins.target) as bare:
        channel = grpc.intercept_channel(bare, Showing(owners(stand_ins)))
        asked = health_pb2.HealthCheckRequest(service="pinchpoint.v1.Device")
        answer = health_pb2_grpc.HealthStub(channel).Check(asked, timeout=60)
        assert answer.status == answer.SERVING
        database = ProtoReflectionDescriptorDatabase(channel)
        pool = DescriptorPool(database)
        services = map(pool.FindServiceByName, database.get_services())
        assert {rpc.name for each in services for rpc in each.methods} > {*RPCS, "Check"}


@pytest.mark.parametrize(
    ("path", "options", "told"),
    [
        ("", {"allow_network": True}, "--allow-network is not allowed"),
        ("", {"reset_app": True}, "--reset-app is not allowed"),
        ("/emulator-5554", {}, "emulator-5554 is not offered; choose from desktop"),
        ("", {"sandbox": False}, "always uses its sandbox"),
        ("", {"gadget": "gadget.so"}, "its own Frida files"),
        ("", {"data": "nowhere"}, "not a folder"),
    ],
)
def test_the_server_decides_what_an_app_may_do(stand_ins, path, options, told):
    stand_ins.start()
    with pytest.raises(InputError, match=told):
        stand_ins.devices(path, **options).prepare()
    assert not stand_ins.ordered


@pytest.mark.parametrize(
    "more",
    [
        {"sandbox": "false"},
        {"data": '"files"'},
        {"gadget": '"gadget.so"'},
        {"device": '"emulator-5554"'},
        {"allow_network": "true"},
        {"locale": "3"},
        {"locale": "{"},
        {"from_the_future": "1"},
    ],
    ids=str,
)
def test_more_options_are_held_to_the_same_policy(more):
    request = wire.RPCS["Prepare"].input_type
    order = {"apks": ["0" * 64], "more_options": more}
    raw = message_factory.GetMessageClass(request)(order=order).SerializeToString()
    with pytest.raises(
        (InputError, wire.WireError), match=r"no order for|not allowed|`locale`|truncated"
    ):
        Policy().options_for(wire.decode(raw, request, Prepare).order)


async def test_options_and_data_arrive(stand_ins, tmp_path):
    (data := tmp_path / "data/files").mkdir(parents=True)
    (data / "größe.bin").write_bytes(content := os.urandom(5 << 20))
    stand_ins.start(allow_network=True)
    chosen = {"allow_network": True, "api_level": 30, "locale": "de", "trace": ("a.*",)}
    chosen["font_scale"] = 1.3
    async with stand_ins.devices(data=str(data.parent), **chosen).with_hooks():
        (lent,) = stand_ins.ordered
        assert {name: lent.options.to_flat()[name] for name in chosen} == chosen
        assert (lent.options.confinement.sandbox, lent.options.desktop.screen) == (True, None)
        assert lent.app.sha256 == stand_ins.app.sha256
        copy = Path(lent.options.desktop.data, "files/größe.bin")
        assert copy.read_bytes() == content  # noqa: ASYNC240
    assert not lent.app.path.exists()


def test_a_server_that_would_ignore_an_option_is_refused(stand_ins, monkeypatch):
    monkeypatch.setattr(leases, "_terms", lambda provider: Terms(provider.hooks, "of old"))
    stand_ins.start()
    stand_ins.devices(locale="de").prepare()
    with pytest.raises(InputError, match="too old for --font-scale"):
        stand_ins.devices(font_scale=2).prepare()


def test_a_file_is_uploaded_once(stand_ins, caplog):
    caplog.set_level(logging.INFO)
    stand_ins.start()
    for _ in range(2):
        stand_ins.devices().prepare()
    assert caplog.text.count("Uploading") == 1


def test_an_upload_must_match_its_hash_and_the_limits(stand_ins, monkeypatch, tmp_path):
    stand_ins.start()
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 10)
    assert upload(stand_ins, b"other", "0" * 64) == Code.INVALID_ARGUMENT
    assert upload(stand_ins, b"other", "../outside") == Code.INVALID_ARGUMENT
    assert upload(stand_ins, bytes(11)) == Code.INVALID_ARGUMENT
    assert upload(stand_ins, bytes(5 << 20)) == Code.RESOURCE_EXHAUSTED
    stand_ins.stop()
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def test_the_least_used_uploads_make_room(stand_ins, monkeypatch, tmp_path):
    monkeypatch.setattr(uploads, "_MAX_KEPT_BYTES", 2)
    digests = {each: hashlib.sha256(each).hexdigest() for each in (b"a", b"b", b"c")}
    for age, content in enumerate([b"a", b"b"]):
        uploads.keep(digests[content], [content])
        os.utime(tmp_path / "cache/pinchpoint/uploads" / digests[content], (age, age))
    assert uploads.is_kept(digests[b"a"])
    uploads.keep(digests[b"c"], [b"c"])
    assert [uploads.is_kept(each) for each in digests.values()] == [True, False, True]


@pytest.mark.parametrize(
    ("apk", "code"),
    [
        ("app.apk", Code.INVALID_ARGUMENT),
        ("0" * 64, Code.NOT_FOUND),
        (hashlib.sha256(b"no APK").hexdigest(), Code.INVALID_ARGUMENT),
    ],
)
def test_an_order_can_name_only_uploaded_apks(stand_ins, apk, code):
    stand_ins.start()
    assert upload(stand_ins, b"no APK") == Code.OK
    body = encode({"order": {"apks": [apk], "hooks": "off"}}, RPCS["Acquire"].input_type)
    assert status(stand_ins, PATHS["Acquire"], [body]) == code


@pytest.mark.parametrize("name", ["../outside", "files/../../outside", "{tmp}/outside"])
def test_data_stays_in_its_folder(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        archive.writestr(name.format(tmp=tmp_path), "")
    with pytest.raises(InputError, match="outside it"):
        unpack_data(tmp_path / "data.zip", tmp_path / "data")
    assert not (tmp_path / "outside").exists()


def test_probes_outside_the_map_are_refused(tmp_path):
    mirror = ProbeMirror(tmp_path, Stamp("0" * 64, "0" * 64, 4))
    with pytest.raises(ValueError, match="not in the map"):
        mirror.take([ProbePage(3, b"\1\1")])


@pytest.mark.parametrize(("token", "tls"), [(False, False), (True, False), (False, True)])
def test_beyond_loopback_a_server_needs_both_tls_and_a_token(tmp_path, monkeypatch, token, tls):
    monkeypatch.setenv("PINCHPOINT_TOKEN", TOKEN if token else "")
    with pytest.raises(InputError, match="needs TLS and a token"):
        Listener.parse("0.0.0.0:0", None, *(certificate(tmp_path) if tls else (None, None)))


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"listen": "50051"}, "HOST:PORT"),
        ({"lease": "soon"}, "1s to 1h"),
        ({"desktops": 0}, "at least 1"),
        ({"devices": ["grpc://127.0.0.1:1"]}, "its own devices"),
        ({"tls_cert": __file__}, "--tls-key"),
        ({"tls_cert": __file__, "tls_key": __file__}, "not a certificate"),
        ({"token_file": "nowhere"}, "cannot read"),
        ({"token_file": __file__}, "openssl rand"),
    ],
)
def test_bad_flags_of_serve(options, told):
    with pytest.raises(InputError, match=told):
        serve(**{"listen": "127.0.0.1:0", "on_ready": pytest.fail} | options)


def test_a_port_in_use_is_refused(stand_ins):
    stand_ins.start()
    with pytest.raises(InputError, match="cannot listen"):
        serve(stand_ins.target, on_ready=pytest.fail)


@pytest.mark.parametrize(
    "url",
    ["grpc://lab", "grpc://lab.example:1", f"grpcs://{TOKEN}@lab:1", f"grpcs://lab:1/?{TOKEN}"],
)
def test_a_bad_url_is_refused_without_repeating_a_token(url):
    with pytest.raises(InputError) as caught:
        ServerAddress.parse(url)
    assert TOKEN not in str(caught.value)


def test_a_token_file_may_be_saved_on_windows(tmp_path, monkeypatch):
    (tmp_path / "token").write_bytes(f"\ufeff{TOKEN}\r\n".encode())
    monkeypatch.setenv("PINCHPOINT_TOKEN_FILE", str(tmp_path / "token"))
    assert read_token() == TOKEN
    assert TOKEN not in repr(Server.at("grpc://[::1]:1"))

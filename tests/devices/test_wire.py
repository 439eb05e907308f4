"""`proto/` is the one definition of the wire; the host's data and the agent must both match it."""

import inspect
import re

import msgspec
import pytest
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory
from grpc_tools import protoc
from hypothesis import given, settings
from hypothesis import strategies as st

from devtools import ROOT
from devtools.fixtures import fixture_apk
from pinchpoint import devices, gestures
from pinchpoint.devices import Device, Hooks, Outcome
from pinchpoint.devices.channel import Hello, decode_reply
from pinchpoint.errors import DeviceError
from tests.support.live import live_app

PROTO = "pinchpoint/v1/device.proto"


@pytest.fixture(scope="module")
def wire(tmp_path_factory):
    compiled = tmp_path_factory.mktemp("proto") / "set"
    assert protoc.main(["protoc", f"-I{ROOT / 'proto'}", f"-o{compiled}", PROTO]) == 0
    pool = descriptor_pool.DescriptorPool()
    pool.Add(descriptor_pb2.FileDescriptorSet.FromString(compiled.read_bytes()).file[0])
    return pool.FindFileByName(PROTO)


def test_the_device_protocol_mirrors_the_service(wire):
    calls = {
        name: list(inspect.signature(method).parameters)[1:]
        for name, method in vars(Device).items()
        if not name.startswith("_")
    }
    assert calls == {
        re.sub(r"(?<=.)([A-Z])", r"_\1", rpc.name).lower(): [
            field.name for field in rpc.input_type.fields
        ]
        for rpc in wire.services_by_name["Device"].methods
    }


def test_each_message_has_a_struct_with_the_same_fields(wire):
    for name, message in wire.message_types_by_name.items():
        if not name.endswith(("Request", "Response")):
            struct = getattr(devices, name, None) or getattr(gestures, name)
            assert set(struct.__struct_fields__) == set(message.fields_by_name), name


def test_what_the_agent_really_sends_is_valid_for_the_proto(wire):
    response = message_factory.GetMessageClass(wire.message_types_by_name["PerformResponse"])
    with live_app(fixture_apk("lab"), Hooks.WOVEN) as lab:
        touch = lab.run(lab.device.describe).touch

        def tap(activity, name):
            lab.launch(activity)
            click = gestures.Gesture("click")
            request = {"timeline": gestures.timeline_for(click, lab.view(name).bounds, touch, 1)}
            raw = lab.run(lab.device.agent.call, "perform", request, dict)
            return json_format.ParseDict(raw, response()).outcome

        outcome = tap(".Detectors", "custom")
        assert outcome.hits
        assert outcome.detectors
        assert outcome.screen.windows[0].views
        assert tap(".Faults", "Throw").failure.causes[0].frames


VIEW = {"class_name": "a", "bounds": {"left_px": 0, "top_px": 0, "right_px": 1, "bottom_px": 1}}


@pytest.mark.parametrize(
    "reply",
    [
        b"",
        b"\xff",
        b"[" * 100_000,
        b'{"hits": 3}',
        b'{"failure": {"kind": "crash", "thread": "main", "causes": []}}',
        *(
            msgspec.json.encode({"screen": {"windows": [{"kind": "activity", "views": views}]}})
            for views in ([], [VIEW | {"parent": 0}], [VIEW | {"parent": p} for p in (-1, 1)])
        ),
    ],
    ids=lambda reply: repr(reply[:20]),
)
def test_a_malformed_reply_is_the_devices_error(reply):
    with pytest.raises(DeviceError, match="malformed"):
        decode_reply(reply, Outcome)


@settings(max_examples=100, derandomize=True)
@given(st.dictionaries(st.sampled_from("abc"), st.sampled_from("abcd")))
def test_a_class_chain_ends_even_if_the_app_made_it_a_circle(superclasses):
    assert devices.Screen(superclasses=superclasses).lineage("a")[0] == "a"


def test_another_version_of_the_agent_is_named():
    with pytest.raises(DeviceError, match="version 99"):
        Hello(99).check()

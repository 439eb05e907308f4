"""`proto/` is the one definition of the wire; the host's data and the agent must both match it."""

import inspect
import re
from contextlib import suppress

import msgspec
import pytest
from google.protobuf import json_format, message_factory
from hypothesis import given, settings
from hypothesis import strategies as st

from devtools.fixtures import fixture_apk
from pinchpoint import devices, gestures
from pinchpoint.devices import Device, Hooks, Outcome
from pinchpoint.devices.channel import Hello, decode_reply
from pinchpoint.devices.grpc import messages
from pinchpoint.devices.grpc.wire import POOL, RPCS, WireError, decode, encode
from pinchpoint.errors import DeviceError
from pinchpoint.gestures.kinds import Kind
from tests.support.live import live_app


@pytest.fixture
def wire():
    return POOL.FindFileByName("pinchpoint/v1/device.proto")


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
            struct = next(getattr(m, name) for m in (devices, gestures, messages) if name in dir(m))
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


def test_each_message_of_the_lender_has_a_struct_with_the_same_fields():
    structs = {
        frozenset(each.__struct_fields__)
        for each in vars(messages).values()
        if hasattr(each, "__struct_fields__")
    }
    for message in POOL.FindFileByName("pinchpoint/v1/lender.proto").message_types_by_name.values():
        fields = set(message.fields_by_name)
        if message.name == "Order":
            fields = fields - {"more_options", *messages.ORDERED_OPTIONS} | {"options"}
        assert frozenset(fields) in structs, message.name


STEPPED = RPCS["Perform"].output_type
numbers = st.integers(-(1 << 31), (1 << 31) - 1)
rects = st.builds(gestures.Rect, numbers, numbers, numbers, numbers)
kinds = st.sampled_from(Kind)
handlers = st.builds(
    devices.Handler, st.text(), st.just("listener"), st.tuples(kinds), st.booleans()
)
roots = st.builds(
    devices.View, st.just(-1), st.text(), rects, text=st.text(), handlers=st.tuples(handlers)
)
outcomes = st.builds(
    Outcome,
    st.builds(
        devices.Screen,
        windows=st.tuples(st.builds(devices.Window, st.just("popup"), st.tuples(roots))),
        superclasses=st.dictionaries(st.text(), st.text()),
    ),
    st.tuples(st.builds(devices.Hit, st.text(), st.text(), kind=st.none() | kinds, calls=numbers)),
    failure=st.sampled_from([None, devices.Failure("anr", "", (devices.Thrown(""),))]),
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(outcomes)
def test_an_outcome_crosses_the_wire_unchanged(outcome):
    sent = messages.Stepped(outcome, (messages.ProbePage(0, b"\0\1"),))
    assert decode(encode(sent, STEPPED), STEPPED, messages.Stepped) == sent


@settings(max_examples=100, derandomize=True, deadline=None)
@given(outcomes, st.data())
def test_damaged_bytes_give_an_outcome_or_a_wire_error(outcome, data):
    raw = bytearray(encode(messages.Stepped(outcome), STEPPED))
    raw[data.draw(st.integers(0, len(raw) - 1))] = data.draw(st.integers(0, 255))
    with suppress(WireError):
        assert isinstance(decode(bytes(raw), STEPPED, messages.Stepped).outcome, Outcome)


@pytest.mark.parametrize(
    ("outcome", "cause"),
    [
        ({"screen": {"windows": [{"kind": "activity", "views": [VIEW]}]}}, "tree"),
        ({"hits": [{"kind": "wiggle"}]}, "wiggle"),
        ({"hits": [{}] * 200_001}, "more than 200,000"),
        ({"screen": {"activity": "a" * (13 << 20)}}, "over 12 MiB"),
    ],
)
def test_a_server_cannot_send_what_an_agent_could_not(outcome, cause):
    with pytest.raises(WireError, match=cause):
        decode(encode({"outcome": outcome}, STEPPED), STEPPED, messages.Stepped)

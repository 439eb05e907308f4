"""Options are declared once, in groups, and stay flat for users."""

import msgspec
import pytest
from typer.main import get_command

from pinchpoint.cli import app
from pinchpoint.commands import replay
from pinchpoint.commands.validate import validate
from pinchpoint.config import Config
from pinchpoint.errors import InputError
from pinchpoint.findings import Replay
from pinchpoint.options import Confinement, Desktop, DeviceAddress, Options, Phone
from pinchpoint.oracles import Signature


def test_flat_keys_fill_their_groups_and_come_back_flat():
    given = {"seed": 3, "max_steps": 9, "locale": "de", "sandbox": False, "pct_touch": 50}
    config = Config.from_flat(given)
    assert (config.budget.max_steps, config.desktop) == (9, Desktop(locale="de"))
    assert config.changed() == given
    assert config.to_flat().keys() - config.to_json().keys() >= {"override", "setup"}


def test_a_group_is_no_key():
    with pytest.raises(InputError, match="unknown field `desktop`"):
        Options().overridden({"desktop": {"locale": "de"}})


def test_validate_takes_every_device_option():
    taken = {each.name for each in get_command(app).commands["validate"].params}
    assert taken >= {key for group in (Desktop, Confinement, Phone) for key in group.declared()}


def test_validate_refuses_at_once_what_would_leave_it_without_probes(tmp_path):
    with pytest.raises(InputError, match="--attach does not use"):
        validate("app.apk", tmp_path, device="emulator-5554", attach=True)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("desktop", (True, False, True)),
        ("my-desktop", (False, True, False)),
        ("localhost:5555", (False, True, False)),
        ("grpc://localhost:1", (False, False, True)),
        ("grpc://localhost:1/desktop", (False, False, True)),
        ("grpcs://localhost:1/emulator-5554", (False, False, False)),
    ],
)
def test_an_address_tells_the_kind_of_device(text, kinds):
    address = DeviceAddress.parse(text)
    assert (address.is_local_desktop, address.is_local_phone, address.may_be_desktop) == kinds


def test_a_replay_file_shapes_the_desktop_but_grants_no_trust():
    about = dict.fromkeys(("package", "app", "app_sha256", "activity"), "a")
    signature = msgspec.to_builtins(Signature("crash", "a.Error", ()))
    stored = msgspec.convert(
        about
        | {"signature": signature, "steps": [], "locale": "de", "api_level": 30}
        | {"device": "emulator-5554", "sandbox": False, "allow_network": True, "reset_app": True},
        Replay,
    )
    bare = {"hooks": "off", "probes": False}
    on_desktop = replay._options({"api_level": 31}, stored)
    assert on_desktop.changed() == bare | {"locale": "de", "api_level": 31}
    assert replay._options({"device": "a1"}, stored).changed() == bare | {"device": "a1"}
    at_night = msgspec.structs.replace(stored, dark=True)
    assert replay._options({"device": "a1"}, at_night).desktop == Desktop(dark=True)
    assert replay._options({"dark": False}, at_night).desktop.dark is False

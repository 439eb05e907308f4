"""Whatever is done to an APK, analysis either finishes or refuses it with a message."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devtools.fixtures import fixture_apk
from devtools.repack import member, repack, with_checksum
from pinchpoint.analysis import analyze_app, gesture_methods
from pinchpoint.apk import open_app
from pinchpoint.errors import InputError

quickly = settings(max_examples=20, derandomize=True, deadline=None, database=None)


def overwritten(data, random):
    changed = bytearray(data)
    for _ in range(random.randint(1, 12)):
        changed[random.randrange(len(data))] = random.randrange(256)
    return bytes(changed)


def finishes_or_refuses(path):
    with suppress(InputError):
        app = open_app(path)
        analyze_app(app).to_json()
        gesture_methods(app)


@pytest.mark.parametrize(
    "name", ["classes.dex", "AndroidManifest.xml", "resources.arsc", "res/layout/panels.xml"]
)
@quickly
@given(random=st.randoms(use_true_random=True))
def test_a_damaged_entry(name, random, tmp_path_factory):
    apk = fixture_apk("shapes")
    data = overwritten(member(apk, name), random)
    changes = {name: with_checksum(data) if name == "classes.dex" else data}
    finishes_or_refuses(repack(apk, tmp_path_factory.mktemp("damaged") / "app.apk", changes))


@quickly
@given(random=st.randoms(use_true_random=True))
def test_a_damaged_archive(random, tmp_path_factory):
    whole = fixture_apk("shapes").read_bytes()
    path = tmp_path_factory.mktemp("damaged") / "app.apk"
    # The ZIP directory is in the last few hundred bytes.
    start = random.choice([0, len(whole) - 400])
    path.write_bytes(whole[:start] + overwritten(whole[start:], random))
    finishes_or_refuses(path)

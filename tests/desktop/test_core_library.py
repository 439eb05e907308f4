"""The app gets Android's core library, and not the JDK's. The fixture holds what a phone gives."""

import shutil
import zipfile

import pytest

from devtools.dextools import assemble
from devtools.fixtures import APPS, fixture_apk
from pinchpoint.devices.desktop import Setup
from tests.support.live import live_app


@pytest.fixture(scope="module")
def apk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("core")
    copy = shutil.copy(fixture_apk("core_library"), folder)
    with zipfile.ZipFile(copy, "a") as archive:
        archive.writestr("classes2.dex", assemble(APPS / "core_library/smali", folder / "more.dex"))
    return folder / "core_library.apk"


@pytest.fixture(scope="module")
def app(apk):
    with live_app(apk) as live:
        yield live


def lines_of(app, activity):
    outcome = app.launch(activity)
    assert outcome.failure is None, outcome.failure
    return [view.text for view in outcome.screen.windows[-1].views if view.text]


def draws_of(app):
    *lines, _ = lines_of(app, ".Draws")
    return {source: draws for source, *draws in map(str.split, lines)}


@pytest.mark.parametrize("activity", [".Expressions", ".Formats", ".Markup", ".Api"])
def test_calls_end_as_on_a_phone(app, activity):
    assert lines_of(app, activity) == ["done"]


def test_an_interrupted_looper_rests_and_so_does_not_cost_a_new_jvm(app):
    lines_of(app, ".Api")
    jvm = app.device.jvm
    lines_of(app, ".Api")
    assert app.device.jvm is jvm


@pytest.mark.parametrize("activity", [".Crypto", ".Keys"])
def test_each_start_has_a_phones_providers_and_an_empty_key_store(app, activity):
    for _ in range(2):
        assert lines_of(app, activity) == ["done"]


def test_unseeded_draws_differ_from_each_other_and_repeat_on_each_launch(app):
    draws = draws_of(app)
    assert len(draws) == 10
    assert all(first != second for first, second in draws.values())
    assert draws_of(app) == draws


def test_an_older_phone_lacks_what_came_later(apk, app):
    with live_app(apk, setup=Setup(api_level=26)) as oreo:
        for activity in (".Api", ".Expressions", ".Formats", ".Markup", ".Keys"):
            assert lines_of(oreo, activity) == ["done"]
        assert draws_of(oreo) == draws_of(app)

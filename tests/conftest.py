from unittest import mock

import pytest

from pinchpoint.devices import redacting

pytest.register_assert_rewrite("tests.devices.contract")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="more apps, and checks at their full size")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("full"):
        config.hook.pytest_deselected(items=[e for e in items if e.get_closest_marker("full")])
        items[:] = [each for each in items if not each.get_closest_marker("full")]


@pytest.fixture(scope="session", autouse=True)
def state_apart_from_the_users(tmp_path_factory):
    """Servers keep their tokens there, and runs note what they have installed on phones."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="module", autouse=True)
def no_secrets_of_other_files():
    """A process masks every secret that any of its runs has had."""
    with mock.patch.object(redacting, "_IN_USE", redacting._InUse()):
        yield

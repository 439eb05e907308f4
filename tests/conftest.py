from unittest import mock

import pytest

from pinchpoint.devices import redacting

pytest.register_assert_rewrite("tests.devices.contract")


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

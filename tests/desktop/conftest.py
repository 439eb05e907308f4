"""One device for the whole folder, since a boot costs seconds."""

import pytest

from devtools.fixtures import fixture_apk
from tests.support.live import live_app


@pytest.fixture(scope="package")
def phone():
    with live_app(fixture_apk("phone")) as live:
        yield live

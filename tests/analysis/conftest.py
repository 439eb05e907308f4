from functools import cache

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.commands.analyze import analyze


@pytest.fixture(scope="session")
def map_of():
    """The gesture map of a fixture app, made once for each way of asking."""

    @cache
    def make(name, rules="refined", minified=False):
        return analyze(fixture_apk(name, minified), rules=rules)

    return make

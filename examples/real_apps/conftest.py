"""The apps are not ours to ship. README.md says where to get them."""

import pytest


def pytest_runtest_setup(item):
    (name,) = item.get_closest_marker("pinchpoint").args
    if not (item.config.getoption("pinchpoint_app") or (item.path.parent / name).exists()):
        pytest.skip(f"put {name} into {item.path.parent}, or give --pinchpoint-app")

"""`scripts/test` runs these checks at a small size, and `scripts/art` at their full one."""

from collections import Counter
from pathlib import Path

import pytest

from devtools.art import packages
from devtools.art.runtime import Art

_COUNTS = Counter()


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=0, help="the first generated program")
    parser.addoption("--apps", type=Path, help="a folder of more APKs to weave and verify")


def pytest_unconfigure(config):
    """After pytest's own last line."""
    if terminal := config.pluginmanager.get_plugin("terminalreporter"):
        for what, number in _COUNTS.items():
            terminal.write_line(f"{number:>9,}  {what}")
        outcomes = {
            name: len(terminal.stats.get(name, ())) for name in ("passed", "failed", "error")
        }
        if _COUNTS:
            failed = outcomes["failed"] + outcomes["error"]
            terminal.write_line(f"{outcomes['passed']:>9,}  checks passed, and {failed} failed")


@pytest.fixture(scope="session")
def art():
    if not packages.is_supported():
        pytest.fail("ART is built only on Debian 12 for x86-64; pass --ignore tests/art", False)
    return Art.built()


@pytest.fixture(scope="session")
def full(request):
    return request.config.getoption("full")


@pytest.fixture(scope="session")
def counts():
    return _COUNTS

"""The seeds that `scripts/fuzz` starts from, and every input that has broken a parser under it."""

from pathlib import Path

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_keeps_its_promises(name):
    seeds = TARGETS[name].seeds()
    assert seeds
    finds = [file.read_bytes() for file in Path(__file__).parent.glob(f"finds/{name}.*")]
    for data in seeds + finds:
        TARGETS[name].feed(data)

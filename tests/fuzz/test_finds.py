"""The seeds that `scripts/fuzz` starts from, and every input that has broken a parser."""

from pathlib import Path

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_keeps_its_promises(name):
    seeds = TARGETS[name].seeds()
    assert seeds
    for seed in seeds:
        TARGETS[name].feed(seed)
    for find in Path(__file__).parent.glob(f"finds/{name}.*"):
        TARGETS[name].feed_or_refuse(find.read_bytes())

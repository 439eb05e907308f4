"""Every input that has broken a parser under `scripts/fuzz`, and the seeds that it starts from."""

from pathlib import Path

import pytest

from tests.fuzz.targets import TARGETS

FINDS = sorted(Path(__file__).with_name("finds").iterdir())


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_keeps_its_promises_on_its_seeds(name):
    seeds = TARGETS[name].seeds()
    assert seeds
    for seed in seeds:
        TARGETS[name].feed(seed)


@pytest.mark.parametrize("find", FINDS, ids=lambda path: path.name)
def test_an_input_that_broke_a_parser_is_now_read_or_refused(find):
    TARGETS[find.name.partition(".")[0]].feed(find.read_bytes())

"""Leaves the further cases of a slow test to `scripts/test --full`."""

import pytest


def usually(cases, *kept):
    assert set(kept) <= set(cases)
    return [each if each in kept else pytest.param(each, marks=pytest.mark.full) for each in cases]

"""Spread, intervals and rank tests. Each is None where there are too few values for it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

_RESAMPLES = 2000


@dataclass(frozen=True)
class Spread:
    mean: float
    deviation: float | None = None
    low: float | None = None
    """With `high`, the 95% bootstrap interval of the mean."""
    high: float | None = None


@dataclass(frozen=True)
class RankTest:
    p: float
    effect: float


def spread(values: Sequence[float]) -> Spread:
    mean = float(np.mean(values))
    if len(values) < 2:
        return Spread(mean)
    # The default method has no answer when all values are equal, which is common here.
    interval = stats.bootstrap(
        (values,), np.mean, n_resamples=_RESAMPLES, method="percentile", rng=0
    ).confidence_interval
    return Spread(mean, float(np.std(values, ddof=1)), float(interval.low), float(interval.high))


def unpaired(ours: Sequence[float], theirs: Sequence[float]) -> RankTest | None:
    """Mann-Whitney's U, with Vargha and Delaney's A12: the chance that one of ours is higher."""
    if not ours or not theirs or len(ours) + len(theirs) < 3:
        return None
    if len({*ours, *theirs}) == 1:
        return RankTest(1, 0.5)
    result = stats.mannwhitneyu(ours, theirs)
    return RankTest(float(result.pvalue), float(result.statistic) / (len(ours) * len(theirs)))


def paired(ours: Sequence[float], theirs: Sequence[float]) -> RankTest | None:
    """Wilcoxon's signed ranks, with the rank-biserial correlation, from -1 to 1."""
    if len(ours) < 2:
        return None
    differences = np.round(np.subtract(ours, theirs), 9)
    differences = differences[differences != 0]
    if not len(differences):
        return RankTest(1, 0)
    ranks = stats.rankdata(np.abs(differences))
    effect = float(np.sum(np.sign(differences) * ranks) / np.sum(ranks))
    return RankTest(float(stats.wilcoxon(differences).pvalue), effect)

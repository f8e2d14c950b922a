"""How good a clustering is, and how far two of them agree."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices
from phylostep.methods.clustering.partition import NOISE

CLUSTERS_AT_ONCE = 256


def silhouette(own: Term, nearest_other: Term) -> Term:
    """From a sample's mean distance to the rest of its own cluster, and to the nearest other."""
    return (nearest_other - own) / np.maximum(own, nearest_other)


def pairs_by_chance(together_in_one: Term, together_in_other: Term, pairs: Term) -> Term:
    return together_in_one * together_in_other / pairs


def adjusted_rand(in_both: Term, in_one: Term, in_other: Term, by_chance: Term) -> Term:
    """From counts of pairs put together: 1 for the same groups, about 0 for unrelated ones."""
    return (in_both - by_chance) / ((in_one + in_other) / 2 - by_chance)


def silhouettes(distances: NDArray[np.float64], clusters: Indices) -> NDArray[np.float64] | None:
    """For each sample that is not noise; 0 for one alone. None with fewer than two clusters."""
    numbers, sizes = np.unique(clusters[clusters != NOISE], return_counts=True)
    if len(numbers) < 2:
        return None
    own, other = np.zeros(len(clusters)), np.full(len(clusters), np.inf)
    for start in range(0, len(numbers), CLUSTERS_AT_ONCE):
        some = slice(start, start + CLUSTERS_AT_ONCE)
        inside = clusters == numbers[some, None]
        sums = inside.astype(float) @ distances
        own += (sums * inside / np.maximum(sizes[some, None] - 1, 1)).sum(axis=0)
        other = np.minimum(other, np.where(inside, np.inf, sums / sizes[some, None]).min(axis=0))
    kept = clusters != NOISE
    own, other = own[kept], other[kept]
    counts = (sizes[numbers.searchsorted(clusters[kept])] > 1) & (own + other > 0)
    scores = np.zeros(len(own))
    scores[counts] = silhouette(own[counts], other[counts])
    return scores


class Agreement(NamedTuple):
    """Counts of pairs of samples. A sample that is noise is together with no other."""

    in_both: int
    in_one: int
    in_other: int
    pairs: int

    @classmethod
    def between(cls, one: Indices, other: Indices) -> Agreement:
        both = (one != NOISE) & (other != NOISE)
        return cls(
            _pairs_together(one[both] * (other.max(initial=0) + 1) + other[both]),
            _pairs_together(one[one != NOISE]),
            _pairs_together(other[other != NOISE]),
            len(one) * (len(one) - 1) // 2,
        )

    @classmethod
    def with_labels(cls, clusters: Indices, groups: Indices) -> Agreement:
        """Among the samples that have a label."""
        return cls.between(clusters[groups != NOISE], groups[groups != NOISE])

    @property
    def is_total(self) -> bool:
        return self.in_both == self.in_one == self.in_other

    @property
    def value(self) -> float:
        if self.is_total:
            return 1.0
        by_chance = pairs_by_chance(self.in_one, self.in_other, self.pairs)
        return float(adjusted_rand(self.in_both, self.in_one, self.in_other, by_chance))


def _pairs_together(groups: Indices) -> int:
    sizes = np.unique(groups, return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())

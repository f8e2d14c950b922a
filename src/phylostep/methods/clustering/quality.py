"""How good a clustering is, and how far two of them agree."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.expression import Quantity, Term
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
    """For each sample; 0 for one alone, and for noise. None with fewer than two clusters."""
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
    counts = np.isin(clusters, numbers[sizes > 1]) & (own + other > 0)
    scores = np.zeros(len(own))
    scores[counts] = silhouette(own[counts], other[counts])
    return scores


def agreement(one: Indices, other: Indices, key: str = "", name: str = "") -> Quantity:
    """From counts of pairs of samples. A sample that is noise is together with no other."""
    kept = (one != NOISE) & (other != NOISE)
    together = {
        "both": _pairs_together(one[kept] * (other.max(initial=0) + 1) + other[kept]),
        "first": _pairs_together(one[one != NOISE]),
        "second": _pairs_together(other[other != NOISE]),
    }
    if len(set(together.values())) == 1:
        return Quantity(key, name, 1, meaning="both put exactly the same pairs together")
    both, first, second = (Quantity(f"{key}:{by}", by, count) for by, count in together.items())
    pairs = Quantity(f"{key}:pairs", "pairs", comb(len(one), 2))
    chance = Quantity.worked(f"{key}:chance", "chance", pairs_by_chance(first, second, pairs))
    meaning = "counts of pairs put together by both, by each, and by chance"
    return Quantity.worked(key, name, adjusted_rand(both, first, second, chance), meaning=meaning)


def _pairs_together(groups: Indices) -> int:
    sizes = np.unique(groups, return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())

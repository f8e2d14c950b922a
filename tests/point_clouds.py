"""Seeded distance matrices for the map and the clusterings."""

import numpy as np
from scipy.spatial.distance import pdist, squareform

from phylostep.data.matrix import DistanceMatrix


def matrix_of(points, metric="euclidean"):
    points = np.array(points, dtype=float).reshape(len(points), -1)
    labels = tuple(f"P{number}" for number in range(len(points)))
    return DistanceMatrix(labels, squareform(pdist(points, metric)))


def blobs(seed, count=90, dimensions=2):
    random = np.random.default_rng(seed)
    middles = random.uniform(-8, 8, (random.integers(2, 6), dimensions))
    return middles[random.integers(len(middles), size=count)] + random.normal(
        size=(count, dimensions)
    )


def full_of_ties(seed, count):
    """Whole-number distances, as equally weighted haplotypes give, with repeated samples."""
    return matrix_of(np.random.default_rng(seed).integers(0, 4, (count, 4)), "cityblock")

"""Choosing centres one by one, each the sample farthest from those before it."""

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.exact import Indices, Number, Numbers, simple_fraction
from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.clustering.partition import first_largest


def threshold(a: Term, largest_distance: Term) -> Term:
    return a * largest_distance


def gap(gap_so_far: Term, distance_to_new_centre: Term) -> Term:
    """The distance from a sample to its nearest centre."""
    return np.minimum(gap_so_far, distance_to_new_centre)


class FarthestFirst:
    def __init__(self, matrix: DistanceMatrix, a: float, first: tuple[int, ...] = ()) -> None:
        """`first` are the first centres, where the user has taken another tie."""
        self.distances = distances = matrix.numbers
        noise = NumberStyle.suiting(distances).noise
        self.a: Number = (matrix.is_exact and simple_fraction(float(a))) or float(a)
        self.threshold: Number = threshold(self.a, distances.max())
        pair = divmod(first_largest(distances, noise), len(matrix))
        self.centres = list(first or dict.fromkeys(pair))
        gaps = self.gaps(len(self.centres))
        while gaps.max() - self.threshold > noise:
            self.centres.append(first_largest(gaps, noise))
            gaps = gap(gaps, distances[self.centres[-1]])
        self.clusters: Indices = (distances[self.centres] - gaps <= noise).argmax(axis=0) + 1
        """That of each sample's nearest centre; the earliest if tied."""

    def gaps(self, centres: int) -> Numbers:
        """Each sample's distance to the nearest of the first so many centres."""
        return np.asarray(self.distances[self.centres[:centres]].min(axis=0))

"""Choosing centres one by one, each the sample farthest from those before it."""

from __future__ import annotations

from functools import cached_property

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
    def __init__(
        self, matrix: DistanceMatrix, a: float = 0.75, first: tuple[int, ...] = ()
    ) -> None:
        """`first` are the first centres, where the user has taken another tie."""
        self.matrix = matrix
        distances = matrix.numbers
        self.style = NumberStyle.suiting(distances)
        self.a: Number = (matrix.is_exact and simple_fraction(float(a))) or float(a)
        self.largest: Number = distances.max()
        self.threshold: Number = threshold(self.a, self.largest)
        pair = divmod(first_largest(distances, self.style.noise), len(matrix))
        self.centres = list(first or dict.fromkeys(pair))
        gaps = self.gaps(len(self.centres))
        while self.is_beyond_threshold(gaps.max()):
            self.centres.append(first_largest(gaps, self.style.noise))
            gaps = gap(gaps, distances[self.centres[-1]])

    def is_beyond_threshold(self, distance: Number) -> bool:
        return self.style.sign(distance - self.threshold) > 0

    def gaps(self, centres: int) -> Numbers:
        """Each sample's distance to the nearest of the first so many centres."""
        return np.asarray(self.matrix.numbers[self.centres[:centres]].min(axis=0))

    def nearest(self, centres: int) -> Indices:
        """For each sample, which of the first so many centres is nearest; the earliest if tied."""
        beyond_nearest = self.matrix.numbers[self.centres[:centres]] - self.gaps(centres)
        return np.asarray((beyond_nearest <= self.style.noise).argmax(axis=0))

    @cached_property
    def clusters(self) -> Indices:
        return self.nearest(len(self.centres)) + 1

"""Small simulated problems for Y-STR distances and farthest first."""

from __future__ import annotations

from random import Random

import numpy as np

from phylostep.data.haplotypes import Allele, Haplotypes, Marker
from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.ystr.distances import WeightedDistances
from phylostep.teaching.problems.order import SIMULATED, Order

# Rates rounded so that the weights, which go as 1 / rate, are 2, 1, 1, 1/2 and 1/2.
ROUND_RATES = {"DYS393": 0.001, "DYS19": 0.002, "DYS391": 0.002, "DYS390": 0.004, "DYS439": 0.004}
USUAL_REPEATS = (13, 14, 10, 23, 12)


def _in_groups(
    random: Random, order: Order, dimensions: int, apart: int, scatter: int
) -> np.ndarray:
    """Distinct whole-number points around three centres."""
    while True:
        centres = [[random.randint(-apart, apart) for _ in range(dimensions)] for _ in range(3)]
        points = [
            tuple(
                each + random.choice([0, random.randint(-scatter, scatter)])
                for each in centres[at % 3]
            )
            for at in range(order.taxa)
        ]
        if len(set(points)) == order.taxa:
            random.shuffle(points)
            return np.array(points)


def for_farthest_first(order: Order) -> DistanceMatrix:
    points = _in_groups(
        Random(order.seed), order, 3, order.by_difficulty(4, 7, 15), order.by_difficulty(2, 3, 7)
    )
    values = abs(points[:, None] - points).sum(axis=2).astype(float)
    return DistanceMatrix(order.labels, values, (SIMULATED,))


def for_ystr(order: Order) -> Haplotypes:
    random, apart = Random(order.seed), order.by_difficulty(1, 1, 2)
    while True:
        repeats = USUAL_REPEATS + _in_groups(random, order, len(ROUND_RATES), apart, 1)
        markers = tuple(
            Marker.of(name, name, [(Allele(count),) for count in column])
            for name, column in zip(ROUND_RATES, repeats.T.tolist(), strict=True)
        )
        table = Haplotypes(order.labels, markers, notes=(f"{SIMULATED} Their rates are rounded.",))
        # Three quarters of the largest distance, the threshold, is then in quarters too.
        if WeightedDistances(table, rates=ROUND_RATES).matrix.numbers.max() % 1 == 0:
            return table

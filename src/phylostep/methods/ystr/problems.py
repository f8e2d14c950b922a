"""Small simulated problems for Y-STR distances."""

from __future__ import annotations

from random import Random

from phylostep.data.haplotypes import Allele, Haplotypes, Marker
from phylostep.methods.ystr.distances import WeightedDistances
from phylostep.teaching.order import SIMULATED, Order
from phylostep.teaching.simulated import (
    points_in_groups,
)

# Rates rounded so that the weights, which go as 1 / rate, are 2, 1, 1, 1/2 and 1/2.
ROUND_RATES = {"DYS393": 0.001, "DYS19": 0.002, "DYS391": 0.002, "DYS390": 0.004, "DYS439": 0.004}
USUAL_REPEATS = (13, 14, 10, 23, 12)


def for_ystr(order: Order) -> Haplotypes:
    random, apart = Random(order.seed), order.by_difficulty(1, 1, 2)
    while True:
        repeats = USUAL_REPEATS + points_in_groups(random, order, len(ROUND_RATES), apart, 1)
        markers = tuple(
            Marker.of(name, name, [(Allele(count),) for count in column])
            for name, column in zip(ROUND_RATES, repeats.T.tolist(), strict=True)
        )
        table = Haplotypes(order.labels, markers, notes=(f"{SIMULATED} Their rates are rounded.",))
        # Three quarters of the largest distance, the threshold, is then in quarters too.
        if WeightedDistances(table, rates=ROUND_RATES).matrix.numbers.max() % 1 == 0:
            return table

"""Small simulated matrices that fall into groups."""

from __future__ import annotations

from random import Random

from phylostep.data.matrix import DistanceMatrix
from phylostep.teaching.order import SIMULATED, Order
from phylostep.teaching.simulated import points_in_groups


def for_farthest_first(order: Order) -> DistanceMatrix:
    points = points_in_groups(
        Random(order.seed), order, 3, order.by_difficulty(4, 7, 15), order.by_difficulty(2, 3, 7)
    )
    values = abs(points[:, None] - points).sum(axis=2).astype(float)
    return DistanceMatrix(order.labels, values, (SIMULATED,))

"""How far apart two points are on the map, and how well the map as a whole fits."""

import numpy as np

from phylostep.calculation.expression import Term


def map_distance(*differences: Term) -> Term:
    """Pythagoras, from the difference along each axis."""
    first, *rest = (difference**2 for difference in differences)
    return np.sqrt(sum(rest, first))


def squared_error(on_map: Term, distance: Term) -> Term:
    return (on_map - distance) ** 2


def stress(squared_errors: Term, squared_distances: Term) -> Term:
    """0 for a perfect map; at 0.2, distances on the map are typically a fifth out."""
    return np.sqrt(squared_errors / squared_distances)

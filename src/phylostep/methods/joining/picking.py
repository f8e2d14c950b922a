"""How every joining engine compares pairs. The first tied pair in reading order wins."""

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.expression import Term
from phylostep.data.exact import Numbers


def partly_adjusted(distances: Numbers, r: Numbers) -> Numbers:
    """Each distance less its column's divergence.

    The row's own divergence is the same all along the row, so its lowest pair is found without it.
    """
    return distances - r


def ties_with(least: Term, partial: Numbers, own_r: Term, noise: Term) -> NDArray[np.bool_]:
    """Which of a row's partly adjusted distances, once fully adjusted, are as low as `least`."""
    tied: NDArray[np.bool_] = partial <= least + noise + own_r
    return tied

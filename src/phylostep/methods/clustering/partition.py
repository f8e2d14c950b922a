"""What every clustering gives, and how settings and ties are treated on the way."""

import numpy as np
from numpy.typing import NDArray

from phylostep.data.exact import Number, Numbers
from phylostep.stepping.plots import LEFT_OUT

# Clusters are numbered from 1, in Python as on screen.
NOISE = LEFT_OUT


def are_largest(values: Numbers, noise: Number) -> NDArray[np.bool_]:
    return np.asarray(values >= values.max() - noise)


def first_largest(values: Numbers, noise: Number) -> int:
    """The place of the largest value; among ties, the first in reading order."""
    return int(are_largest(values, noise).argmax())

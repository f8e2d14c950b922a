"""Recovering the fractions that people meant from floating-point numbers."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Number = Fraction | float | int
# Either float64, or dtype object holding Fractions: the engines run the same code on both.
Numbers = NDArray[Any]
Indices = NDArray[np.intp]

TYPED_DIGITS = 12
LARGEST_DENOMINATOR = 10_000
NOISE = 1e-14


def short_decimal(value: float) -> str | None:
    """The decimal that someone might have typed for `value`, if it is that but for noise."""
    decimal = f"{value:.{TYPED_DIGITS}g}"
    return decimal if abs(float(decimal) - value) <= NOISE * abs(value) else None


def simple_fraction(value: float) -> Fraction | None:
    """The short decimal or simple fraction that `value` is but for noise, if there is one."""
    if decimal := short_decimal(value):
        return Fraction(decimal)
    fraction = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return fraction if abs(fraction - value) <= NOISE * abs(value) else None


def as_fractions(values: NDArray[np.float64]) -> Numbers | None:
    """`values` as an array of Fractions, or None if any of them is not a simple one."""
    distinct, places = np.unique(values, return_inverse=True)
    fractions = []
    for value in distinct.tolist():
        if (fraction := simple_fraction(value)) is None:
            return None
        fractions.append(fraction)
    return np.array(fractions, dtype=object)[places].reshape(values.shape)

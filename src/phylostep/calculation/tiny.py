"""Tiny numbers: as powers of ten, and past the smallest that a float can hold."""

import math
import sys
from typing import Self

from phylostep.data.exact import Number

LEAST_WRITTEN_OUT = 1e-4
RAISED, LEVEL = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"


class Tiny(float):
    """It is 0 in arithmetic, but is written, and has its logarithm taken, as what it is."""

    log: float

    def __new__(cls, log: float) -> Self:
        number = super().__new__(cls)
        number.log = log
        return number


def from_log(log: float) -> float:
    return Tiny(log) if -math.inf < log < math.log(sys.float_info.min) else math.exp(log)


def is_tiny(value: Number) -> bool:
    return -LEAST_WRITTEN_OUT < value < LEAST_WRITTEN_OUT and (value != 0 or type(value) is Tiny)


def scientific(value: Number, digits: int) -> str:
    """
    >>> scientific(4.1e-13, 3), scientific(from_log(-2000), 3)
    ('4.10e-13', '2.58e-869')
    """
    power, part = divmod(value.log / math.log(10), 1) if isinstance(value, Tiny) else (0, None)
    size, _, more = f"{float(value) if part is None else 10**part:.{digits - 1}e}".partition("e")
    return f"{size}e{int(power) + int(more)}"


def with_power_of_ten(text: str) -> str:
    """
    >>> with_power_of_ten("4.1e-13"), with_power_of_ten("0.5")
    ('4.1×10⁻¹³', '0.5')
    """
    size, _, power = text.partition("e")
    return f"{size}×10{str(int(power)).translate(str.maketrans(LEVEL, RAISED))}" if power else text

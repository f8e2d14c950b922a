"""Numbers that may be far too small or too large to write out."""

import math
from collections.abc import Callable

from phylostep.calculation.expression import Expression, Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.calculation.tiny import Tiny, from_log, scientific, with_power_of_ten
from phylostep.methods.bayesian.chain import LARGEST_LOG_RATIO

STYLE = NumberStyle(places=3, prefers_fractions=False, is_exact=False)
DIGITS = 3
LARGEST_WRITTEN_OUT = 1e5


def from_its_log(
    key: str, name: str, log: float, derive: Callable[[], Expression] | None, meaning: str = ""
) -> Quantity:
    value = from_log(min(log, LARGEST_LOG_RATIO))
    is_huge = log > math.log(LARGEST_WRITTEN_OUT)
    text = with_power_of_ten(scientific(Tiny(log), DIGITS)) if is_huge else ""
    return Quantity(key, name, value, derive, meaning, text=text, digits=DIGITS)

"""What a sum comes to from rounded numbers. js/src/page/rounding.ts does the same for a page."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, evaluated
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.exact import Number

Rounded = Mapping[str, Number]
"""A student's answers that were accepted though they are not exact, by the keys of their blanks."""


class Operand(NamedTuple):
    exact: Number
    on_screen: Number


class Reach(NamedTuple):
    own: Number
    """From the student's rounded numbers, and from the screen's for the rest."""
    low: Number
    high: Number
    """Between these lies every mix of the student's, the screen's and the exact numbers."""
    is_students: bool
    """Whether the student has rounded any operand."""

    def nearest(self, value: Number) -> Number:
        return min(max(value, self.low), self.high)


def operands_of(expression: Expression, style: NumberStyle) -> dict[str, Operand]:
    found = {}

    def note(operand: Quantity) -> Number:
        value, own_style = operand.value, operand.own_style(style)
        is_rounded = math.isfinite(value) and own_style.rounds(value)
        shown = own_style.as_shown(value) if is_rounded else value
        found[operand.key] = Operand(value, shown)
        return value

    evaluated(expression, note)
    return found


def reach_of(expression: Expression, rounded: Rounded, style: NumberStyle) -> Reach | None:
    """None if no operand is rounded, or if the rounding leaves the sum with no value."""
    operands = operands_of(expression, style)
    used = {key: rounded.get(key, each.on_screen) for key, each in operands.items()}
    inexact = [key for key, each in operands.items() if used[key] != each.exact]
    if not inexact:
        return None

    def result(values: Rounded) -> Number:
        with np.errstate(all="ignore"):
            return evaluated(expression, lambda operand: values[operand.key])

    own = low = high = result(used)
    if not math.isfinite(own):
        return None
    for key in inexact:
        shifts = [result(used | {key: value}) - own for value in operands[key]]
        low, high = low + min(0, *shifts), high + max(0, *shifts)
    is_students = any(key in rounded for key in operands)
    return Reach(own, low, high, is_students) if math.isfinite(high - low) else None

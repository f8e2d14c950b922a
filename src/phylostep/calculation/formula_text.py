"""A formula in symbols alone, for the sheets that a student works from."""

from collections.abc import Callable

from phylostep.calculation.expression import Expression, Quantity, Term
from phylostep.calculation.worked_line import WorkedLine, filled


def in_symbols(name: str, expression: Expression) -> str:
    line = WorkedLine.of(expression)
    return f"{name} = {filled(line.symbols, [each.name for each in line.operands])}"


def formula_text(name: str, formula: Callable[..., Term], *operands: str) -> str:
    """
    >>> formula_text("h", lambda d: d / 2, "d(i,j)")
    'h = d(i,j) / 2'
    """
    # Any value will do that keeps L − 2 from being 0.
    return in_symbols(name, formula(*(Quantity(each, each, 3) for each in operands)))

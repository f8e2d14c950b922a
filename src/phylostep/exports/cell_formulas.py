"""Writing an expression as a spreadsheet formula."""

from collections.abc import Mapping

from phylostep.calculation.expression import Expression, Operation, Quantity, Sum
from phylostep.calculation.worked_line import ATOM, BINDING

SIGNS = {"+": "+", "−": "-", "×": "*", "/": "/"}


def cell_formula(expression: Expression, cells: Mapping[str, str]) -> str:
    """`cells` has an address for each operand's key, and a range for each sum's."""
    return "=" + _written(expression, cells)[0]


def _written(expression: Expression, cells: Mapping[str, str]) -> tuple[str, int]:
    """The text, and how tightly it holds together beside an operator."""
    match expression:
        case Quantity():
            return cells[expression.key], ATOM
        case Sum():
            return f"SUM({cells[expression.key]})", ATOM
        case Operation(sign=sign, operands=operands):
            parts = [_written(operand, cells) for operand in operands]
            if sign in ("min", "max"):
                return f"{sign.upper()}({','.join(text for text, _ in parts)})", ATOM
            (left, left_binding), (right, right_binding) = parts
            left = f"({left})" if left_binding < BINDING[sign] else left
            right = f"({right})" if right_binding <= BINDING[sign] else right
            return left + SIGNS[sign] + right, BINDING[sign]
    return f"{float(expression.value):.15g}", ATOM

"""The tables and numbers of one round, which both a sheet and a workbook lay out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from phylostep.calculation.expression import Expression, Quantity
from phylostep.stepping.panels import Margin, MatrixPanel


class PairWeight(NamedTuple):
    """How much the first of the pair counts in the new node's row."""

    number: Quantity
    formula: Expression
    """For any input but that which makes `divisor` 0. The weight is then `otherwise`."""
    divisor: Quantity
    otherwise: float


class RoundTables(NamedTuple):
    tables: Sequence[MatrixPanel]
    """The distances, and then any others in which the new node gets a row."""
    scores: MatrixPanel
    """The table whose lowest pair is joined, which may be the distances."""
    results: Mapping[str, Sequence[Quantity]]
    """What follows from the pair, in lines by their labels. The last has the branches."""
    node_count: Quantity | None = None
    """If the formulas use it."""
    keeps_margins: bool = False
    """Whether a node keeps the numbers beside its row, or has them worked out afresh."""
    weight: PairWeight | None = None

    @property
    def branches(self) -> Sequence[Quantity]:
        return list(self.results.values())[-1]


def entry(panel: MatrixPanel, a: int, b: int) -> Quantity:
    number = panel.cell and panel.cell(a, b)
    assert number
    return number


def beside(margin: Margin, node: int) -> Quantity:
    number = margin.cell and margin.cell(node)
    assert number
    return number


def row_key(symbol: str, node: int) -> str:
    """The key of a sum along a node's row in the table of that symbol."""
    return f"row:{symbol}:{node}"

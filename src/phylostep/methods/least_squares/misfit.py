"""How far some branch lengths miss the distances: paths, residuals, squares and their sum."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from phylostep.calculation.expression import Quantity, Sum
from phylostep.calculation.memory import remembered
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree
from phylostep.methods.fitting.given import pairs_panel
from phylostep.methods.joining.fit import residual
from phylostep.methods.least_squares.fit import BestFit
from phylostep.methods.least_squares.formulas import square
from phylostep.stepping.panels import MatrixPanel


class Misfit:
    def __init__(
        self, fit: BestFit, tree: Tree, branch: Callable[[int], Quantity], key: str
    ) -> None:
        """`key` tells its numbers from those of other lengths on the same tree."""
        self.fit, self.given, self.tree, self.branch, self.key = fit, fit.given, tree, branch, key

    @cached_property
    def paths(self) -> Numbers:
        return self.fit.paths if self.tree is self.fit.tree else self.tree.path_lengths()

    @cached_property
    def residuals(self) -> Numbers:
        return self.fit.denoised(residual(self.paths, self.given.numbers))

    @cached_property
    def squares(self) -> Numbers:
        squares: Numbers = self.fit.weights * square(self.residuals)
        return squares

    @cached_property
    def worst_pair(self) -> tuple[int, int]:
        if not self.squares.any():
            return 0, self.given.taxa - 1
        return divmod(int(np.triu(self.squares).argmax()), self.given.taxa)

    @cached_property
    def _places(self) -> int:
        """Squares are on another scale than distances, and three digits of them are enough."""
        return NumberStyle.suiting(np.array([10 * float(self.squares.max())])).places

    @remembered
    def path(self, a: int, b: int) -> Quantity:
        branches = self.tree.path(a, b)
        total = Sum.over("sum of its branches", branches, self.branch, self.paths.item(a, b))
        key, name = f"{self.key}path:{a}:{b}", self.given.named("path", a, b)
        return Quantity.worked(key, name, total, nodes=(a, b), branches=tuple(branches))

    @remembered
    def residual(self, a: int, b: int) -> Quantity:
        line = residual(self.path(a, b), self.given.distance(a, b))
        key, name = f"{self.key}residual:{a}:{b}", self.given.named("residual", a, b)
        return Quantity(key, name, self.residuals.item(a, b), lambda: line, nodes=(a, b))

    @remembered
    def square(self, a: int, b: int) -> Quantity:
        line = self.fit.weighted(square(self.residual(a, b)), self.given.distance(a, b))
        key, name = f"{self.key}square:{a}:{b}", self.given.named("square", a, b)
        value = self.squares.item(a, b)
        return Quantity(key, name, value, lambda: line, nodes=(a, b), places=self._places)

    @cached_property
    def total(self) -> Quantity:
        rows, columns = np.triu_indices(self.given.taxa, 1)
        total = Sum(
            "sum of the squares",
            len(rows),
            lambda place: self.square(rows.item(place), columns.item(place)),
            self.squares[rows, columns].sum(),
        )
        return Quantity.worked(f"{self.key}S", "S", total, places=self._places)

    def panel(self, symbol: str) -> MatrixPanel:
        """Of each "path", "residual" or "square"."""
        squares = "Squares" if self.fit.is_ordinary else "Weighted squares"
        title, cell, values = {
            "path": ("Paths", self.path, self.paths),
            "residual": ("Residuals", self.residual, self.residuals),
            "square": (squares, self.square, self.squares),
        }[symbol]
        like = self.given.panel(self.worst_pair)
        return pairs_panel(like, title, symbol, cell, lambda *block: values[np.ix_(*block)])

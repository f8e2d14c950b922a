"""What users get from a method that joins pairs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, TypeVar

from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.matrix import DistanceMatrix, labelled_square
from phylostep.methods.joining.fit import residual
from phylostep.methods.joining.walk import JoiningWalk

if TYPE_CHECKING:
    import pandas as pd

JoiningWalkT = TypeVar("JoiningWalkT", bound=JoiningWalk)


class JoiningRun(Run[JoiningWalkT]):
    @property
    def matrix(self) -> DistanceMatrix:
        """The input."""
        return self._walk.history.matrix

    @property
    def tree(self) -> Tree:
        """The finished tree, wherever the run stands."""
        return Tree.of(self._walk.tree)

    @property
    def joins(self) -> pd.DataFrame:
        """A row for each join: left, right, node, left_length, right_length."""
        import pandas as pd

        names, lengths, history = self._walk.names, self._walk.tree.lengths, self._walk.history
        rows = [
            (
                names[join.left],
                names[join.right],
                names[node],
                float(lengths[join.left] or 0),
                float(lengths[join.right] or 0),
            )
            for node, join in enumerate(history.joins, start=history.taxa)
        ]
        return pd.DataFrame(rows, columns=["left", "right", "node", "left_length", "right_length"])

    @property
    def residuals(self) -> pd.DataFrame:
        """The tree's path lengths minus the input distances."""
        lengths = self._walk.tree.path_lengths()
        return labelled_square(self.matrix.labels, residual(lengths, self._walk.history.numbers))

    def choose(self, first: str, second: str) -> Self:
        """A new run that joins these two nodes of the current matrix, tied or not."""
        return self._fork([first, second])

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

        walk, rows = self._walk, []
        for round_, node in enumerate(walk.names[walk.history.taxa :]):
            lengths = (float(walk.tree.lengths[child] or 0) for child in walk.pair(round_))
            rows.append((*walk.names_of(walk.pair(round_)), node, *lengths))
        return pd.DataFrame(rows, columns=["left", "right", "node", "left_length", "right_length"])

    @property
    def residuals(self) -> pd.DataFrame:
        """The tree's path lengths minus the input distances."""
        lengths = self._walk.tree.path_lengths()
        return labelled_square(self.matrix.labels, residual(lengths, self._walk.history.numbers))

    def choose(self, first: str, second: str) -> Self:
        """A new run that joins these two nodes of the current matrix, tied or not."""
        return self._fork([first, second])

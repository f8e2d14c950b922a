"""What users get from a method that fits a tree to distances."""

from typing import TypeVar

from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.fitting.walk import FittingWalk

FittingWalkT = TypeVar("FittingWalkT", bound=FittingWalk)


class FittingRun(Run[FittingWalkT]):
    @property
    def matrix(self) -> DistanceMatrix:
        """The input."""
        return self._walk.given.matrix

    @property
    def tree(self) -> Tree:
        """The finished tree, unrooted, wherever the run stands."""
        return Tree.of(self._walk.tree)

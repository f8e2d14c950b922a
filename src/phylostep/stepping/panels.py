"""What a step shows, described without any drawing. Cells are made when asked for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.exact import Indices, Numbers
from phylostep.data.matrix import labelled_square
from phylostep.data.tree import Tree

if TYPE_CHECKING:
    import pandas as pd


class Panel:
    """Each kind has an encoder in `views` and a renderer in `js/src/panels`."""


@dataclass(frozen=True)
class Margin:
    """A column beside a matrix, with one number for each row."""

    symbol: str
    cell: Callable[[int], Quantity] | None
    """None while the column is still empty."""


@dataclass(frozen=True)
class MatrixPanel(Panel):
    title: str
    symbol: str
    nodes: Indices
    """The rows, and the columns, in reading order."""
    names: Sequence[str]
    """The name of every node in the run."""
    cell: Callable[[int, int], Quantity | None] | None
    """The number for two nodes; None while the whole matrix is still empty."""
    values: Callable[[Indices, Indices], Numbers]
    """The same numbers for many nodes at once."""
    margins: tuple[Margin, ...] = ()
    upper_only: bool = False
    windowed: bool = False
    """Too large to show whole: a heat map, and a readable window around `focus`."""
    focus: tuple[int, ...] = ()
    pickable: bool = False
    """Whether a cell's two nodes are a choice that the user can take."""

    def to_pandas(self) -> pd.DataFrame:
        values = self.values(self.nodes, self.nodes).astype(float)
        if self.upper_only:
            np.fill_diagonal(values, np.nan)
        return labelled_square([self.names[node] for node in self.nodes], values)


@dataclass(frozen=True)
class TreePanel(Panel):
    tree: Tree
    """The finished tree. It is laid out once, so that its tips stay put while it grows."""
    names: Sequence[str]
    """The name of every node; empty for those that have none."""
    title: str = ""
    loose: Sequence[int] = ()
    """Nodes still without a parent. If there are any, only they and what is below are drawn."""
    star: bool = False
    """Whether loose nodes hang from a common centre."""
    fresh: Sequence[int] = ()
    """Branches that this step adds or points out, each named by the node below it."""
    branch: Callable[[int], Quantity] | None = None
    """The number to write on a branch."""
    height_axis: str = ""
    """The title of an axis that measures height above the tips, for a tree that has a clock."""

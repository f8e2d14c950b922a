"""The branch lengths with which a given tree fits distances best."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import TREE, tree_in
from phylostep.data.matrix import DistanceMatrix, labelled_square
from phylostep.data.names import match_names
from phylostep.data.readings import ReadAs
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.methods.distance_input import DISTANCES
from phylostep.methods.fitting.given import check_taxa, modelled_matrix
from phylostep.methods.fitting.run import FittingRun
from phylostep.methods.least_squares.lesson import LengthTried, SquaresSettings, SquaresWalk
from phylostep.stepping.method import Method

if TYPE_CHECKING:
    import pandas as pd

MOST_TAXA = 2_000
ROOT_REMOVED = (
    "Distances cannot say where the root lies, so the result is unrooted. Where two branches met"
    " at the root, they are fitted as one."
)


class SquaresRun(FittingRun[SquaresWalk]):
    @property
    def sum_of_squares(self) -> float:
        """With each pair counted once, and weighted as asked."""
        return float(self._walk.best.total.value)

    @property
    def residuals(self) -> pd.DataFrame:
        """The tree's path lengths minus the input distances."""
        return labelled_square(self.matrix.labels, self._walk.best.residuals)


def least_squares(
    tree: Any,
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    weights: str = SquaresSettings.weights,
    model: str | None = None,
    alpha: float | None = None,
    read_as: ReadAs = None,
) -> SquaresRun:
    """Give a tree the branch lengths whose paths come closest to the distances.

    `tree` is Newick (a path or the text), a tree, or a run that built one. `source` is as for
    `neighbor_joining`, and `model` and `alpha` are as for `distances`.
    `weights` is "ordinary" or "Fitch-Margoliash". Negative lengths are kept.

    >>> distances = [[0, 3, 8, 7], [3, 0, 7, 10], [8, 7, 0, 5], [7, 10, 5, 0]]
    >>> run = least_squares("((A,B),C,D);", distances)
    >>> run.tree.to_newick(), run.sum_of_squares
    ('((A:1,B:2):4,C:2,D:3);', 4.0)
    """
    settings = SquaresSettings(weights)
    matrix = modelled_matrix(source, labels, model, alpha, read_as)
    return SquaresRun(start(tree_in(tree), matrix, settings))


def start(tree: Tree, matrix: DistanceMatrix, settings: SquaresSettings) -> SquaresWalk:
    """On the tree unrooted, with the matrix's names and order. The notes say what was done."""
    check_taxa(SquaresWalk.title, len(tree.labels), MOST_TAXA)
    rows, notes = match_names(tree.labels, matrix.labels, "The table of distances")
    named = replace(tree, labels=tuple(matrix.labels[row] for row in rows))
    if absent := sorted(set(range(len(matrix))).difference(rows)):
        left_out = listed([matrix.labels[row] for row in absent])
        notes += (f"Not in the tree, and so not fitted: {left_out}.",)
        matrix = matrix.among(sorted(rows))
    shape = replace(named, rooted=False).with_tips(matrix.labels).pruned_to(range(len(matrix)))
    if tree.rooted:
        notes += (ROOT_REMOVED,)
    if notes := tuple(each for each in notes + shape.notes if each not in matrix.notes):
        matrix = replace(matrix, notes=matrix.notes + notes)
    return SquaresWalk.start(replace(shape, notes=()), matrix, settings)


METHOD = Method(
    name="least_squares",
    title=SquaresWalk.title,
    function=least_squares,
    inputs=(TREE, DISTANCES),
    run=SquaresRun,
    start=start,
    settings=SquaresSettings,
    choices=LengthTried,
    practice=f"{__name__}.problems",
    examples=("(a,(b,e),(c,d));", "wikipedia_5s_rrna"),
    place=44,
)

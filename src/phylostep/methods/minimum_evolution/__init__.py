"""Minimum evolution (Rzhetsky and Nei 1992): the tree whose fitted branches add up to the least."""

from collections.abc import Sequence
from typing import Any, Self

from phylostep.data.readings import ReadAs
from phylostep.methods.distance_input import DISTANCES
from phylostep.methods.fitting.given import modelled_matrix
from phylostep.methods.fitting.run import FittingRun
from phylostep.methods.minimum_evolution.lesson import EvolutionWalk, SwapsTaken
from phylostep.methods.minimum_evolution.search import EvolutionSettings
from phylostep.stepping.method import Link, Method


class EvolutionRun(FittingRun[EvolutionWalk]):
    @property
    def length(self) -> float:
        """The sum of the finished tree's branches, negative ones included."""
        return float(self._walk.last.length.value)

    def choose(self, swap: int) -> Self:
        """Where both swaps are tried: a new run that takes swap 1 or 2, or with 0 neither."""
        return self._fork(swap)


def minimum_evolution(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    criterion: str = EvolutionSettings.criterion,
    start: str | None = None,
    model: str | None = None,
    alpha: float | None = None,
    read_as: ReadAs = None,
) -> EvolutionRun:
    """Search by swaps (NNI) for the tree whose branches add up to the least.

    `source` is as for `neighbor_joining`, and `model` and `alpha` are as for `distances`.
    `criterion` is "OLS" for the lengths of ordinary least squares, or "balanced".
    `start` is "poor", which leaves swaps to be seen, or "NJ" for the neighbor-joining tree. By
    default it is poor for up to 10 taxa, unless that would end on a longer tree.

    >>> run = minimum_evolution([[0, 4, 5, 10], [4, 0, 7, 12], [5, 7, 0, 9], [10, 12, 9, 0]])
    >>> run.tree.to_newick(), run.length
    ('(A:1,B:3,(C:2,D:7):2);', 15.0)
    """
    settings = EvolutionSettings(criterion, start)
    matrix = modelled_matrix(source, labels, model, alpha, read_as)
    return EvolutionRun(EvolutionWalk.start(matrix, settings))


METHOD = Method(
    name="minimum_evolution",
    title=EvolutionWalk.title,
    function=minimum_evolution,
    inputs=(DISTANCES,),
    run=EvolutionRun,
    start=EvolutionWalk.start,
    settings=EvolutionSettings,
    choices=SwapsTaken,
    practice=f"{__name__}.problems",
    link=Link("Shortest tree", "shortest", gives="tree"),
    examples=("wikipedia_nj",),
    place=45,
)

"""Neighbor joining (Saitou and Nei 1987). Start reading at `formulas`."""

from collections.abc import Mapping, Sequence
from typing import Any

from phylostep.data.readings import ReadAs
from phylostep.methods.distance_input import DISTANCES, distance_matrix
from phylostep.methods.joining.run import JoiningRun
from phylostep.methods.joining.walk import Joins
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.notation import NeighborJoiningSettings
from phylostep.stepping.method import Method


class NeighborJoiningRun(JoiningRun[NeighborJoiningWalk]):
    @property
    def notation(self) -> str:
        """Either "r/D" or "Q". Setting it changes every view of the run."""
        return self._walk.notation.name

    @notation.setter
    def notation(self, name: str) -> None:
        self._set("notation", name)


def neighbor_joining(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    notation: str = NeighborJoiningSettings.notation,
    symbols: Mapping[str, str] | None = None,
    clamp_negative: bool = False,
    read_as: ReadAs = None,
) -> NeighborJoiningRun:
    """Build an unrooted tree by neighbor joining.

    `source` is a path, pasted text, a DataFrame, an array or nested lists with `labels`, another
    run, or an alignment, whose p-distances are then used.
    `notation` is "r/D" or "Q", and `symbols` renames letters, as in {"r": "u", "D": "M"}.
    Negative branch lengths are kept unless `clamp_negative` sets them to 0.
    `read_as` is your answer if you are asked how the input is to be read.

    >>> run = neighbor_joining([[0, 4, 5, 10], [4, 0, 7, 12], [5, 7, 0, 9], [10, 12, 9, 0]])
    >>> run.go_to(3)
    >>> print(run.step.explain("D", "A", "B"))
    D(A,B) = d(A,B) − [r(A) + r(B)] = 4 − (9.5 + 11.5) = −17
    >>> run.tree.to_newick()
    '((A:1,B:3):2,C:2,D:7);'
    """
    settings = NeighborJoiningSettings(notation, symbols, clamp_negative)
    matrix = distance_matrix(source, labels, read_as=read_as)
    return NeighborJoiningRun(NeighborJoiningWalk.start(matrix, settings))


METHOD = Method(
    name="nj",
    title=NeighborJoiningWalk.title,
    function=neighbor_joining,
    inputs=(DISTANCES,),
    run=NeighborJoiningRun,
    start=NeighborJoiningWalk.start,
    settings=NeighborJoiningSettings,
    choices=Joins,
    practice=f"{__name__}.problems",
    examples=("wikipedia_nj",),
    place=10,
    resampled_trees=NeighborJoiningWalk.resampled_trees,
)

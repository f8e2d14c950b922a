"""How many trees there are (Cavalli-Sforza and Edwards 1967)."""

from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from phylostep.api.datasets import data_or_tree
from phylostep.api.inputs import held_by, made_alignment
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Haplotypes
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs, answers_in
from phylostep.data.taxa_alone import TaxaAlone
from phylostep.data.unaligned import Unaligned
from phylostep.methods.count_trees.lesson import FEWEST_TAXA, MOST_TAXA, CountingWalk
from phylostep.stepping.method import Input, Method
from phylostep.stepping.settings import whole_number
from phylostep.trees.topology import unrooted_trees


class CountingRun(Run[CountingWalk]):
    @property
    def unrooted(self) -> int:
        """The number of trees in which every fork has three branches."""
        return unrooted_trees(self._walk.n)

    @property
    def rooted(self) -> int:
        return int(self._walk.rooted(self._walk.n).value)


def _taxa_in(source: Any, read_as: ReadAs = None) -> TaxaAlone:
    # The command gives a number as the name of a file.
    if isinstance(source, str | PathLike) and str(source).isdecimal() and not Path(source).exists():
        source = int(str(source))
    if isinstance(source, Real):
        count = whole_number("taxa", source, FEWEST_TAXA, MOST_TAXA)
        return TaxaAlone(tuple(chr(65 + at) if at < 26 else str(at + 1) for at in range(count)))
    if isinstance(source, list | tuple) and all(isinstance(name, str) for name in source):
        if "" in source or len(set(source)) < len(source):
            raise InputError("Two of these taxa share a name, or one has none. Give each its own.")
        return TaxaAlone(tuple(source))
    if isinstance(source, Run):
        source = made_alignment(source)
        source = held_by(source, "matrix" if hasattr(source, "matrix") else "tree")
    data = source if hasattr(source, "labels") else data_or_tree(source, answers_in(read_as))
    return TaxaAlone(data.labels)


def count_trees(taxa: Any, *, read_as: ReadAs = None) -> CountingRun:
    """Count the possible trees of some taxa: a number of them, their names, or data that have some.

    >>> run = count_trees(10)
    >>> run.unrooted, run.rooted
    (2027025, 34459425)
    """
    return CountingRun(CountingWalk(_taxa_in(taxa, read_as)))


METHOD = Method(
    name="count_trees",
    title="Count the possible trees",
    function=count_trees,
    inputs=(Input("taxa", (DistanceMatrix, Alignment, Haplotypes, Unaligned), _taxa_in),),
    run=CountingRun,
    start=CountingWalk,
    practice=f"{__name__}.problems",
    examples=("mitochondrial_dna",),
    place=180,
)

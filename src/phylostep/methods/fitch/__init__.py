"""Fitch's (1971) method: the fewest changes that a given tree needs."""

from typing import Any

from phylostep.api.inputs import ALIGNMENT, TREE
from phylostep.data.alignment import Alignment
from phylostep.data.readings import ReadAs
from phylostep.data.tree import Tree
from phylostep.methods.fitch.lesson import FitchWalk
from phylostep.methods.scoring.given_tree import columns_for, top_to_bottom, with_two_way_root
from phylostep.methods.scoring.run import ScoringRun, tree_and_alignment
from phylostep.stepping.method import Method


def fitch(tree: Any, alignment: Any, *, read_as: ReadAs = None) -> ScoringRun:
    """Count the fewest changes that a tree needs, by Fitch's method.

    `tree` is Newick (a path or the text), a tree, or a run that built one.

    >>> fitch("((a,b),(c,d));", {"a": "AG", "b": "AT", "c": "CG", "d": "CT"}).score
    3
    """
    return ScoringRun(start(*tree_and_alignment(tree, alignment, read_as)))


def start(tree: Tree, alignment: Alignment, _settings: object = None) -> FitchWalk:
    columns = columns_for(tree, alignment)
    return FitchWalk(top_to_bottom(with_two_way_root(tree)), columns)


METHOD = Method(
    name="fitch",
    title=FitchWalk.title,
    function=fitch,
    inputs=(TREE, ALIGNMENT),
    run=ScoringRun,
    start=start,
    practice=f"{__name__}.problems",
    examples=("rosalind_ba7f_tree", "rosalind_ba7f"),
    place=50,
)

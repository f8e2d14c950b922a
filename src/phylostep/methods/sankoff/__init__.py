"""Sankoff's (1975) method: the least that a given tree's changes can cost."""

from pathlib import Path
from typing import Any

from phylostep.api.inputs import ALIGNMENT, TREE
from phylostep.data.alignment import Alignment
from phylostep.data.readings import ReadAs
from phylostep.data.tree import Tree
from phylostep.formats.costs import read_costs
from phylostep.methods.sankoff.costs import Costs, preset, presets_for
from phylostep.methods.sankoff.lesson import Preset, SankoffWalk
from phylostep.methods.scoring.given_tree import columns_for, top_to_bottom, with_two_way_root
from phylostep.methods.scoring.run import ScoringRun, tree_and_alignment
from phylostep.stepping.method import Input, Method


def sankoff(tree: Any, alignment: Any, costs: Any = None, *, read_as: ReadAs = None) -> ScoringRun:
    """Find the least that a tree's changes can cost, by Sankoff's method.

    `costs` is a table from the parent's state (row) to the child's (column), or a preset:
    "transitions" (they cost 1 and transversions 2.5; the default for DNA and RNA),
    "transversions only", "equal" (the default otherwise) or "ordered". Characters that the data
    call ordered stay so, whatever the costs.

    >>> run = sankoff("((a,b),(c,(d,e)));", dict(zip("abcde", "CACAG")))
    >>> run.score
    6
    """
    return ScoringRun(start(*tree_and_alignment(tree, alignment, read_as), costs))


def _costs(given: Any, alignment: Alignment) -> Costs:
    if given is None:
        return preset(presets_for(alignment)[0], alignment)
    is_word = isinstance(given, str | Path) and str(given).replace(" ", "").isalpha()
    if is_word and not Path(given).is_file():
        return preset(str(given).strip().lower(), alignment)
    return Costs.of(read_costs(given, alignment.states), alignment.states)


def start(tree: Tree, alignment: Alignment, costs: Any, _settings: object = None) -> SankoffWalk:
    columns = columns_for(tree, alignment)
    table = _costs(costs, columns.alignment)
    rooted = with_two_way_root(tree) if table.ignore_the_root else tree
    return SankoffWalk(top_to_bottom(rooted), columns, table)


COSTS = Input("costs", (), _costs, is_optional=True)

METHOD = Method(
    name="sankoff",
    title=SankoffWalk.title,
    function=sankoff,
    inputs=(TREE, ALIGNMENT, COSTS),
    run=ScoringRun,
    start=start,
    choices=Preset,
    practice=f"{__name__}.problems",
    examples=("felsenstein_sankoff_tree", "felsenstein_sankoff"),
    place=60,
)

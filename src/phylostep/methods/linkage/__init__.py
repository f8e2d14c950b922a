"""UPGMA and its family: join the closest pair, and assume a clock. Each is a file in `rules`."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.methods.distance_input import DISTANCES, distance_matrix
from phylostep.methods.joining.history import History
from phylostep.methods.joining.run import JoiningRun
from phylostep.methods.joining.stack import joined_trees
from phylostep.methods.joining.walk import Joins
from phylostep.methods.linkage.lesson import LinkageWalk
from phylostep.methods.linkage.rule import Linkage
from phylostep.methods.linkage.rules import LINKAGES
from phylostep.stepping.method import Method


class LinkageFunction(Protocol):
    __name__: str

    def __call__(
        self, source: Any, labels: Sequence[str] | None = None, *, read_as: ReadAs = None
    ) -> JoiningRun[LinkageWalk]: ...


def _start(rule: Linkage, matrix: DistanceMatrix, _settings: object = None) -> LinkageWalk:
    return LinkageWalk(History(matrix, rule))


def _function(rule: Linkage) -> LinkageFunction:
    def function(
        source: Any, labels: Sequence[str] | None = None, *, read_as: ReadAs = None
    ) -> JoiningRun[LinkageWalk]:
        return JoiningRun(_start(rule, distance_matrix(source, labels, read_as=read_as)))

    function.__name__ = function.__qualname__ = rule.name
    function.__doc__ = f"Build a rooted tree by {rule.title}. A new distance is {rule.in_words}."
    return function


FUNCTIONS = {rule.name: _function(rule) for rule in LINKAGES}
upgma, wpgma = FUNCTIONS["upgma"], FUNCTIONS["wpgma"]
single_linkage, complete_linkage = FUNCTIONS["single_linkage"], FUNCTIONS["complete_linkage"]

METHODS = [
    Method(
        name=rule.name,
        title=rule.title,
        function=FUNCTIONS[rule.name],
        inputs=(DISTANCES,),
        run=JoiningRun,
        start=partial(_start, rule),
        choices=Joins,
        practice=f"{__name__}.problems",
        examples=("wikipedia_5s_rrna",),
        place=30,
        resampled_trees=partial(joined_trees, rule),
    )
    for rule in LINKAGES
]

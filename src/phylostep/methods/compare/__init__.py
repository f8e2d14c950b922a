"""Two trees side by side, and the Robinson-Foulds distance between them."""

from dataclasses import replace
from typing import Any

from phylostep.api.inputs import TREE, credited_tree
from phylostep.api.run import Run
from phylostep.methods.compare.lesson import Captions, TreeComparisonWalk
from phylostep.stepping.method import Link, Method


class ComparisonRun(Run[TreeComparisonWalk]):
    @property
    def robinson_foulds(self) -> int:
        """How many splits are in one tree and not the other. Roots are ignored."""
        return int(self._walk.distance.value)

    @property
    def only_in_first(self) -> list[frozenset[str]]:
        """Each split as the names on its smaller side."""
        return self._walk.names_only_in(0)

    @property
    def only_in_second(self) -> list[frozenset[str]]:
        return self._walk.names_only_in(1)


def compare(first: Any, second: Any) -> ComparisonRun:
    """Set two runs or trees side by side, with the splits on which they differ marked."""
    one, other = (each.steps.title if isinstance(each, Run) else "" for each in (first, second))
    return ComparisonRun(
        TreeComparisonWalk(credited_tree(first), credited_tree(second), (one, other))
    )


METHOD = Method(
    name="compare",
    title="Compare two trees",
    function=compare,
    inputs=(TREE, replace(TREE, name="second tree")),
    run=ComparisonRun,
    start=lambda first, second, _: TreeComparisonWalk(first, second, ("", "")),
    choices=Captions,
    link=Link(
        "Compare",
        "comparison",
        "Does another method find the same groups? The trees are compared without their roots, so"
        " what you choose under Root is not drawn here and makes no difference.",
        follow=lambda work: ([work.tree, work.rival], {}),
        place=30,
        rivals=("upgma", "nj"),
    ),
    examples=("((a,b),c,(d,e));", "((a,c),b,(d,e));"),
    place=100,
)

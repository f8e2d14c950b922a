"""A lesson that ends in one unrooted tree with lengths."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from phylostep.data.tree import Tree
from phylostep.data.wording import counted
from phylostep.methods.fitting.given import MOST_TAXA_SENT_AHEAD, GivenDistances
from phylostep.stepping.ending import finished_tree
from phylostep.stepping.outline import OutlinedWalk
from phylostep.stepping.panels import Mark, TreePanel
from phylostep.stepping.step import Step

NEGATIVE = "That is no slip: it happens when the distances do not fit this tree, and we keep it."


class FittingWalk(OutlinedWalk):
    def __init__(self, given: GivenDistances) -> None:
        self.given, self.names = given, given.labels
        self.style, self.notes = given.style, given.matrix.notes

    @property
    @abstractmethod
    def tree(self) -> Tree: ...

    @property
    def trees(self) -> Sequence[Tree]:
        return (self.tree,)

    @property
    def is_small(self) -> bool:
        return self.given.taxa <= MOST_TAXA_SENT_AHEAD

    def finished(self, panel: TreePanel) -> Step:
        """The last step, which points out any negative lengths."""
        step = replace(finished_tree(panel, self.style), distances=self.given.panel())
        negative = [node for node, length in enumerate(self.tree.lengths) if (length or 0) < 0]
        if not (negative and panel.branch):
            return step
        lengths = filter(None, map(panel.branch, negative))
        marks: dict[str, Mark] = {each.key: "notable" for each in lengths}
        said = f" It has {counted(len(negative), 'negative length')}, drawn dotted. {NEGATIVE}"
        return replace(step, prose=(*step.prose, said), marks=marks)

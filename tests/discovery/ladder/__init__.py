"""A small method that builds a tree, and knows nothing of the bootstrap: the sequences in a
ladder, by how often they have one base."""

from dataclasses import dataclass

from phylostep.api.inputs import ALIGNMENT, alignment_in
from phylostep.api.run import Run
from phylostep.calculation.number_style import NumberStyle
from phylostep.stepping.ending import finished_tree
from phylostep.stepping.method import Method, Recipe
from phylostep.stepping.settings import Settings, one_of
from phylostep.stepping.walk import FixedWalk
from phylostep.trees.showing import panel_of
from phylostep.trees.splits import tree_of_groups


@dataclass(frozen=True)
class LadderSettings(Settings):
    base: str = one_of("A", "ACGT", "the one to count")


class LadderWalk(FixedWalk):
    title, style, trees = "Ladder", NumberStyle(), ()

    def __init__(self, alignment, settings):
        self.alignment, self.settings = alignment, settings
        counts = [row.count(settings.base) for row in alignment.sequences.values()]
        groups = {sum(1 << at for at, n in enumerate(counts) if n >= least) for least in counts}
        self.trees = [tree_of_groups(groups, alignment.labels, rooted=True)]
        self.steps = [finished_tree(panel_of(self.trees[0], "Ladder"), self.style)]

    @property
    def recipe(self):
        return Recipe("ladder", {"alignment": self.alignment}, self.settings)


class LadderRun(Run):
    @property
    def tree(self):
        return self.steps.trees[0]


def ladder(alignment, base=LadderSettings.base):
    """The richest in the base are the last to part."""
    return LadderRun(LadderWalk(alignment_in(alignment), LadderSettings(base)))


METHOD = Method(
    name="ladder",
    title=LadderWalk.title,
    function=ladder,
    inputs=(ALIGNMENT,),
    run=LadderRun,
    start=LadderWalk,
    settings=LadderSettings,
)

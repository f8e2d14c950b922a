"""The steps of rooting a tree: on the branch to an outgroup, or halfway along its longest path."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

from phylostep.calculation.expression import Quantity, Sum
from phylostep.data.errors import InputError
from phylostep.data.names import match_names
from phylostep.data.tree import Tree
from phylostep.formats.newick import to_newick
from phylostep.stepping.ending import finished_tree
from phylostep.stepping.method import Choices, Recipe
from phylostep.stepping.panels import Mark
from phylostep.stepping.settings import Settings, names
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.walk import FixedWalk
from phylostep.trees.rerooting import halfway, longest_path, middle_of, rerooted
from phylostep.trees.showing import branch_of, group_name, panel_of, style_of


def _branch_parting(tips: Sequence[int], tree: Tree) -> list[int]:
    """The pieces, from end to end, of the branch with just these tips on one side."""
    chosen, sizes = tree.count_below(tips), tree.count_below(range(len(tree.labels)))
    others = len(tree.labels) - len(tips)
    over_them = [node for node, size in enumerate(sizes) if size == chosen[node] == len(tips)]
    over_others = [node for node, size in enumerate(sizes) if size == others and not chosen[node]]
    # Where the old root lies on this branch, the pieces go up to it and then down again.
    rising, falling = sorted([over_them, over_others], key=lambda nodes: nodes or [tree.root])
    return rising + falling[::-1]


@dataclass(frozen=True)
class RootingSettings(Settings):
    outgroup: tuple[str, ...] | None = names("root by this tip, and not at the midpoint")


@dataclass(frozen=True)
class Credits(Choices):
    """What the run that made the tree says of its data, which the tree alone does not keep."""

    notes: tuple[str, ...] = ()

    only_for_show = ("notes",)


class RootingWalk(FixedWalk):
    def __init__(self, tree: Tree, settings: RootingSettings) -> None:
        if len(tree.labels) < 2:
            raise InputError("A tree with one tip has no branch to put a root on.")
        self.given, self.settings, self.style = tree, settings, style_of(tree)
        outgroup = settings.outgroup
        self.notes = tree.notes
        self.title = "Midpoint rooting" if outgroup is None else "Rooting by an outgroup"
        self.drawing = panel_of(replace(tree, rooted=False), "Before", key="before")
        finding, self.tree, caution = self._midpoint() if outgroup is None else self._out(outgroup)
        self.notes += self.tree.notes
        opening = (
            "The branches say how the tips are related, but not which way time runs."
            " For that we need a root: the common ancestor of them all."
        )
        rooted = panel_of(self.tree, "After", self.tree.children[-1], "after")
        closing = f"Hanging the tree from that point changes no path between tips. {caution}"
        self.steps = [
            Step("The tree", "Start", (opening,), (self.drawing,), self.style),
            finding,
            replace(
                finding,
                title="The rooted tree",
                stage="Finish",
                prose=(closing,),
                panels=(*finding.panels, rooted),
            ),
            finished_tree(rooted, self.style),
        ]

    @property
    def trees(self) -> Sequence[Tree]:
        return (self.tree,)

    def _finding(
        self, title: str, prose: Prose, tips: Sequence[int], path: Sequence[int], *lines: Quantity
    ) -> Step:
        marks: dict[int, Mark] = dict.fromkeys(tips, "chosen")
        panels = (replace(self.drawing, fresh=path),)
        return Step(title, "Find the root", prose, panels, self.style, lines, node_marks=marks)

    @property
    def recipe(self) -> Recipe:
        return Recipe("root", {"tree": self.given}, self.settings, Credits(self.notes))

    def with_choices(self, choices: Credits) -> Self:
        walk = copy(self)
        walk.notes = choices.notes
        return walk

    def may_start_from(self, newick: bytes) -> bool:
        return to_newick(self.given).encode() in newick

    def _midpoint(self) -> tuple[Step, Tree, str]:
        tree = self.given
        if None in tree.lengths[:-1]:
            raise InputError(
                "The midpoint needs a length on every branch. Give an outgroup instead."
            )
        start, end = longest_path(tree)
        path = tree.path(start, end)
        lengths = [branch_of(tree, node, "before") for node in path]
        total = Sum(
            "sum of its branches", len(path), lengths.__getitem__, sum(q.value for q in lengths)
        )
        longest = Quantity.worked("longest", "longest path", total, branches=tuple(path))
        middle = Quantity.worked("middle", "midpoint", halfway(longest))
        prose = (
            f"The longest path runs between {group_name((start, end), tree)}."
            " The root goes halfway along it, ",
            middle,
            " from either end.",
        )
        return (
            self._finding("The longest path", prose, (start, end), path, longest, middle),
            rerooted(tree, *middle_of(tree, start, path)),
            "This root is right only if those two lineages changed at about the same speed.",
        )

    def _out(self, outgroup: Sequence[str]) -> tuple[Step, Tree, str]:
        tree = self.given
        places, notes = match_names(list(dict.fromkeys(outgroup)), tree.labels, "The tree", "tip")
        self.notes += notes
        tips = sorted(places)
        if not 0 < len(tips) < len(tree.labels):
            raise InputError("An outgroup is some of the tips: at least one, and not all.")
        path = _branch_parting(tips, tree)
        if not path:
            raise InputError(
                f"No one branch parts {group_name(tips, tree)} from the rest of this tree, so they"
                " cannot be its outgroup. Choose tips that are together, or just one."
            )
        prose = (
            f"We know from elsewhere that the outgroup, {group_name(tips, tree)}, branched off"
            " first. So the root lies on the branch that leads to it, and we put it in the middle.",
        )
        # Where the tree has a root already, that branch may come in two pieces.
        has_length = tree.lengths[path[0]] is not None
        point = middle_of(tree, path[0], path) if has_length else (path[0], None)
        return (
            self._finding("The outgroup", prose, tips, path),
            rerooted(tree, *point),
            "This root is as good as our reason for choosing the outgroup.",
        )

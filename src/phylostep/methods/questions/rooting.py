"""Giving a tree a root: on the branch to an outgroup, or halfway along its longest path."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from phylostep.calculation.expression import Quantity, Sum, Term
from phylostep.data.errors import InputError
from phylostep.data.exact import Number
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.methods.questions.trees import branch_of, group_name, panel_of, style_of
from phylostep.stepping.panels import Mark
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.walk import FixedWalk
from phylostep.stepping.wording import listed

Edge = tuple[Number | None, str]


def halfway(length: Term) -> Term:
    return length / 2


def rerooted(tree: Tree, branch: int, above: Number | None) -> Tree:
    """With the root on `branch`, `above` its lower end. Support values stay with their branches."""
    tips, root = len(tree.labels), len(tree.parents)
    edges: list[dict[int, Edge]] = [{} for _ in range(root + 1)]

    def link(a: int, b: int, length: Number | None, label: str) -> None:
        edges[a][b] = edges[b][a] = length, label

    for node, parent in enumerate(tree.parents[:-1]):
        length, label = tree.lengths[node], tree.label(node) if node >= tips else ""
        if node == branch:
            link(root, node, above, label)
            link(root, parent, None if length is None or above is None else length - above, label)
        else:
            link(node, parent, length, label)
    if len(edges[tree.root]) == 2:
        # The old root was only a point on a branch.
        (a, (first, first_label)), (b, (second, second_label)) = edges[tree.root].items()
        del edges[a][tree.root], edges[b][tree.root]
        joined = None if first is None or second is None else first + second
        link(a, b, joined, first_label or second_label)

    parents, order = {root: NO_PARENT}, [root]
    for node in order:
        below = [other for other in edges[node] if other != parents[node]]
        parents.update(dict.fromkeys(below, node))
        order += below
    order = [*range(tips), *(node for node in reversed(order) if node >= tips)]
    number = {node: place for place, node in enumerate(order)} | {NO_PARENT: NO_PARENT}
    lengths, labels = zip(*(edges[n].get(parents[n], (None, "")) for n in order), strict=True)
    inner_labels = labels[tips:] if any(labels[tips:]) else ()
    return Tree(tree.labels, tuple(number[parents[n]] for n in order), lengths, True, inner_labels)


def _longest_path(tree: Tree) -> tuple[int, int]:
    longest, ends = -np.inf, (0, 1)
    for rows, columns, lengths in tree.path_blocks(range(len(tree.labels))):
        row, column = np.unravel_index(lengths.argmax(), lengths.shape)
        if lengths[row, column] > longest:
            longest, ends = lengths[row, column], (int(rows[row]), int(columns[column]))
    return min(ends), max(ends)


def _point_along(tree: Tree, start: int, path: Sequence[int], left: Number) -> tuple[int, Number]:
    """The branch reached after going `left` along a path, and how far above its lower end."""
    node = start
    for branch in path:
        length, is_rising = tree.lengths[branch] or 0, branch == node
        if left <= length:
            break
        left -= length
        node = tree.parents[branch] if is_rising else branch
    return branch, left if is_rising else length - left


class RootingWalk(FixedWalk):
    def __init__(self, tree: Tree, outgroup: Sequence[str] | None) -> None:
        if len(tree.labels) < 2:
            raise InputError("A tree with one tip has no branch to put a root on.")
        self.given, self.style = tree, style_of(tree)
        self.title = "Midpoint rooting" if outgroup is None else "Rooting by an outgroup"
        self.drawing = panel_of(replace(tree, rooted=False), "Before", key="before")
        finding, self.tree, caution = self._midpoint() if outgroup is None else self._out(outgroup)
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

    def _midpoint(self) -> tuple[Step, Tree, str]:
        tree = self.given
        if None in tree.lengths[:-1]:
            raise InputError(
                "The midpoint needs a length on every branch. Give an outgroup instead."
            )
        start, end = _longest_path(tree)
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
            rerooted(tree, *_point_along(tree, start, path, middle.value)),
            "This root is right only if those two lineages changed at about the same speed.",
        )

    def _out(self, outgroup: Sequence[str]) -> tuple[Step, Tree, str]:
        tree, everything = self.given, (1 << len(self.given.labels)) - 1
        places = {label: tip for tip, label in enumerate(tree.labels)}
        for name in outgroup:
            if name not in places:
                raise InputError(
                    f'The tree has no tip "{name}". Its tips are {listed(tree.labels, 12)}.'
                )
        tips = sorted({places[name] for name in outgroup})
        if not 0 < len(tips) < len(places):
            raise InputError("An outgroup is some of the tips: at least one, and not all.")
        group = sum(1 << tip for tip in tips)
        path = [
            node for node, split in tree.splits().items() if split in (group, everything ^ group)
        ]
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
        total = sum(tree.lengths[node] or 0 for node in path)
        point = (
            (path[0], None)
            if tree.lengths[path[0]] is None
            else _point_along(tree, path[0], path, halfway(total))
        )
        return (
            self._finding("The outgroup", prose, tips, path),
            rerooted(tree, *point),
            "This root is as good as our reason for choosing the outgroup.",
        )

"""A tree in the hand: each move gives another, in which the nodes can be recognised."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from phylostep.data.exact import Number
from phylostep.data.inner_labels import inner_label, name_and_support
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.data.wording import counted, listed_in_quotes
from phylostep.trees.rerooting import halfway, rerooted

# By the identity of each fork, those of its children from the top of the drawing down.
Forks = dict[int, list[int]]
Lengths = tuple[Number | None, ...]


def _lost_names(before: Tree, after: Iterable[str]) -> tuple[str, ...]:
    kept = {"", *(name_and_support(label)[0] for label in after)}
    lost = sorted({name_and_support(label)[0] for label in before.inner_labels} - kept)
    return (f"No clade has the name {listed_in_quotes(lost)} now.",) if lost else ()


@dataclass(frozen=True, eq=False)
class Handled:
    """Moves take nodes by their numbers in `tree`, and a branch by the node below it."""

    tree: Tree
    """Its tips keep their numbers through every move. Its notes say what the last move lost."""
    order: tuple[int, ...]
    """The tips from the top of the drawing down."""
    ids: tuple[int, ...]
    """For each node, a number that stays with it. A tip's is its own."""

    @classmethod
    def of(cls, given: Tree) -> Handled:
        """Without nodes that are only points along a branch."""
        tips, tree = range(len(given.labels)), replace(given, notes=())
        is_top_a_point = not tree.rooted and len(tree.children[-1]) == 2 < len(tips)
        if is_top_a_point or any(len(below) == 1 for below in tree.children):
            tree = tree.pruned_to(tips)
            told = "Brackets that mark no fork are left out, and their branches joined."
            tree = replace(tree, notes=(told, *_lost_names(given, tree.inner_labels)))
        order = tuple(node for node in tree.preorder() if node in tips)
        return cls(tree, order, tuple(range(len(tree.parents))))

    @cached_property
    def shown(self) -> Tree:
        """With its tips numbered as they are drawn, and its forks as in `tree`."""
        return self.tree.with_tips(tuple(self.tree.labels[tip] for tip in self.order))

    @cached_property
    def children(self) -> list[list[int]]:
        """From the top of the drawing down."""
        nodes = [*self.order, *range(len(self.order), len(self.ids))]
        return [[nodes[child] for child in below] for below in self.shown.children]

    @cached_property
    def clades(self) -> list[int]:
        return self.tree.clades()

    @cached_property
    def groups(self) -> frozenset[int]:
        """Equal for trees that say the same: its clades, or without a root its splits."""
        return frozenset(self.clades if self.tree.rooted else self.tree.splits().values())

    def in_order(self, tips: int) -> list[int]:
        """A group of tips as they are drawn."""
        return [tip for tip in self.order if tips >> tip & 1]

    def ancestor(self, tips: int) -> int:
        return next(node for node, clade in enumerate(self.clades) if clade & tips == tips)

    def branch_parting(self, tips: int) -> int | None:
        """The branch with just these tips on one side."""
        sides = (side for side in (tips, tips ^ self.clades[-1]) if side in self.clades[:-1])
        return next(map(self.clades.index, sides), None)

    def rotated(self, fork: int) -> Handled:
        sides = [self.in_order(self.clades[child]) for child in self.children[fork]]
        turned = [tip for side in reversed(sides) for tip in side]
        start = self.order.index(sides[0][0])
        order = (*self.order[:start], *turned, *self.order[start + len(turned) :])
        return Handled(replace(self.tree, notes=()), order, self.ids)

    def rerooted(self, branch: int) -> Handled:
        """Halfway along the branch. The tips move as little as they can, so the eye can follow."""
        length, tips = self.tree.lengths[branch], len(self.order)
        tree = rerooted(self.tree, branch, None if length is None else halfway(length))
        known = dict(zip(_ways_out(self.tree), self.ids, strict=True))
        ids = (*range(tips), *(known.get(ways, self._new_id) for ways in _ways_out(tree)[tips:]))
        drawn = Handled(tree, self.order, ids).shown
        order = [self.order[node] for node in drawn.preorder() if node < tips]
        below = self.in_order(self.clades[branch])
        rest = [tip for tip in order if tip not in below]
        is_high = self.order.index(below[0]) <= tips - 1 - self.order.index(below[-1])
        return Handled(tree, (*below, *rest) if is_high else (*rest, *below), ids)

    def collapsed(self, branch: int) -> Handled:
        forks, gone = self._forks(), self.ids[branch]
        _put(forks, gone, forks.pop(gone))
        kept = {self.clades[node]: node for node in range(len(self.ids))}
        new = self._rebuilt(forks)
        sources = [kept[clade] for clade in new.clades]
        labels = list(map(self.tree.label, sources[len(self.order) :]))
        notes = _lost_names(self.tree, labels)
        if length := self.tree.lengths[branch]:
            notes += (f"Its length, {float(length):.4g}, is gone from every path that crossed it.",)
        if support := name_and_support(self.tree.label(branch))[1]:
            notes += (f"Its support, {support}, went with it.",)
        lengths = tuple(self.tree.lengths[node] for node in sources)
        return new._with(labels, notes, lengths=lengths)

    def moved_side(self, branch: int, onto: int) -> int:
        """The tips that `regrafted` carries: those on the side of `branch` away from `onto`."""
        below = self.clades[branch]
        return below ^ self.clades[-1] if self.clades[onto] | below == below else below

    def regrafted(self, branch: int, onto: int) -> Handled:
        """Only in an unrooted tree may `onto` lie below `branch`."""
        forks, moved, target = self._forks(), self.ids[branch], self.ids[onto]
        if self.moved_side(branch, onto) != self.clades[branch]:
            moved = _hang_from(forks, moved)
        joint = _parent(forks, moved)
        assert joint is not None
        place = {tip: at for at, tip in enumerate(self.order)}
        first, other = (place[self.in_order(self.clades[node])[0]] for node in (branch, onto))
        forks[joint].remove(moved)
        _put(forks, target, [self._new_id])
        forks[self._new_id] = [moved, target] if first < other else [target, moved]
        if len(forks[joint]) == 1:
            _put(forks, joint, forks.pop(joint))
        top = _top(forks)
        inner = [child for child in forks[top] if child in forks]
        if not self.tree.rooted and len(forks[top]) == 2 and inner:
            at = forks[top].index(inner[0])
            forks[inner[0]] = forks[top][:at] + forks[inner[0]] + forks[top][at + 1 :]
            del forks[top]
        return self._labels_carried_to(self._rebuilt(forks))

    def _labels_carried_to(self, new: Handled) -> Handled:
        """Names and supports stay with the groups that survive, but no length can be trusted."""
        tips, everyone = len(self.order), self.clades[-1]

        def group(clade: int) -> int:
            return clade if self.tree.rooted else min(clade, clade ^ everyone)

        names, supports = {}, {}
        for node, label in enumerate(self.tree.inner_labels, tips):
            names[self.clades[node]], supports[group(self.clades[node])] = name_and_support(label)
        labels = [
            inner_label(names.get(clade, ""), supports.pop(group(clade), ""))
            for clade in new.clades[tips:]
        ]
        notes = _lost_names(self.tree, labels)
        if lost := sum(map(bool, supports.values())):
            notes += (f"Left out: the support of {counted(lost, 'group')} that this broke up.",)
        if any(length is not None for length in self.tree.lengths):
            notes += ("The branch lengths were those of the old tree, and are left out.",)
        return new._with(labels, notes, lengths=new.tree.lengths)

    def _with(self, labels: list[str], notes: tuple[str, ...], lengths: Lengths) -> Handled:
        inner = tuple(labels) if any(labels) else ()
        tree = replace(self.tree, inner_labels=inner, notes=notes, lengths=lengths)
        return replace(self, tree=tree)

    @property
    def _new_id(self) -> int:
        return max(self.ids) + 1

    def _forks(self) -> Forks:
        with_ids = zip(self.ids, self.children, strict=True)
        return {fork: [self.ids[child] for child in below] for fork, below in with_ids if below}

    def _rebuilt(self, forks: Forks) -> Handled:
        """The bare shape."""
        met, waiting = [], [_top(forks)]
        while waiting:
            met.append(waiting.pop())
            waiting += reversed(forks.get(met[-1], ()))
        ids = (*range(len(self.order)), *(each for each in reversed(met) if each in forks))
        parent = {child: node for node, each in enumerate(ids) for child in forks.get(each, ())}
        parents = tuple(parent.get(each, NO_PARENT) for each in ids)
        tree = Tree(self.tree.labels, parents, (None,) * len(ids), self.tree.rooted)
        return Handled(tree, tuple(each for each in met if each not in forks), ids)


def _ways_out(tree: Tree) -> list[frozenset[int]]:
    """For each node, the tips that lie each way from it, which do not depend on the root."""
    clades = tree.clades()
    return [
        frozenset({clade ^ clades[-1], *(clades[child] for child in below)} - {0})
        for clade, below in zip(clades, tree.children, strict=True)
    ]


def _parent(forks: Mapping[int, list[int]], node: int) -> int | None:
    return next((fork for fork, below in forks.items() if node in below), None)


def _top(forks: Forks) -> int:
    (top,) = set(forks).difference(*forks.values())
    return top


def _put(forks: Forks, node: int, instead: list[int]) -> None:
    """Among its sisters, if it has any."""
    if (parent := _parent(forks, node)) is not None:
        at = forks[parent].index(node)
        forks[parent][at : at + 1] = instead


def _hang_from(forks: Forks, top: int) -> int:
    """Keeps the tips in their order round the tree. Gives the node that was the parent of `top`."""
    path = [top]
    while (parent := _parent(forks, path[-1])) is not None:
        path.append(parent)
    for at, fork in enumerate(path):
        around = forks[fork] + path[at + 1 : at + 2]
        if at:
            cut = around.index(path[at - 1])
            around = around[cut + 1 :] + around[:cut]
        forks[fork] = around
    return path[1]

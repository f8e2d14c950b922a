"""A tree on the way to the answer: its lengths, and the swaps at a branch, with worked lines."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from phylostep.calculation.expression import Quantity, Sum, Term
from phylostep.calculation.memory import remembered
from phylostep.data.tree import Tree
from phylostep.methods.checks.conditions import pair_sum
from phylostep.methods.fitting.given import GivenDistances
from phylostep.methods.fitting.groups import Around, Subtree, is_even, mean_between, weight_of
from phylostep.methods.minimum_evolution import formulas
from phylostep.methods.minimum_evolution.scorer import Means
from phylostep.stepping.panels import TreePanel
from phylostep.trees.topology import ENDS, Topology, as_tree, siblings, sides


class MeasuredTree:
    def __init__(self, given: GivenDistances, is_balanced: bool, topology: Topology, key: str):
        self.given, self.is_balanced, self.topology, self.key = given, is_balanced, topology, key
        self.means = Means(given.numbers, is_balanced, topology)

    @cached_property
    def shape(self) -> Tree:
        return as_tree(self.topology, self.given.labels)

    @cached_property
    def ends(self) -> list[int]:
        """For each branch of the tree, the end that is on the side of the node below it."""
        end_of = {side: end for end, side in sides(self.topology).items()}
        return [end_of[clade] for clade in self.shape.clades()[:-1]]

    @cached_property
    def tree(self) -> Tree:
        lengths = map(self.given.style.denoised, self.means.lengths[self.ends].tolist())
        return replace(self.shape, lengths=(*lengths, None))

    @remembered
    def group(self, end: int) -> Subtree:
        shares = self.means.shares[end]
        taxa = np.flatnonzero(shares)
        own_shares = shares[taxa] if self.is_balanced else None
        return Subtree.of(f"{self.key}.{end}", taxa, self.given.labels, own_shares)

    def groups_at(self, end: int) -> list[Subtree]:
        """Those that a branch parts: one or two at this end, and two at the other."""
        near = self.topology[[*siblings(end)]].tolist() if end % ENDS else [end]
        far = self.topology[[*siblings(self.topology.item(end))]].tolist()
        return list(map(self.group, near + far))

    def _line(self, end: int) -> Term:
        return Around(self.given, self.groups_at(end)).length()

    @remembered
    def branch(self, node: int) -> Quantity:
        end, length = self.ends[node], self.tree.lengths[node] or 0
        both = self.group(end), self.group(self.topology.item(end))
        name = f"b({min(both, key=lambda side: len(side.taxa)).name})"
        key = f"b:{self.key}:{node}"
        return Quantity(key, name, length, partial(self._line, end), branches=(node,))

    @cached_property
    def length(self) -> Quantity:
        value = sum(each or 0 for each in self.tree.lengths)
        total = Sum("sum of the branches", self.tree.root, self.branch, value)
        return Quantity.worked(f"L:{self.key}", "L", total)

    def panel(self, fresh: Sequence[int] = ()) -> TreePanel:
        return TreePanel(self.tree, self.tree.drawn_labels, fresh=fresh, branch=self.branch)


class Pairings:
    """The three ways to pair off the groups around an inner branch, numbered as a `Swap`'s options.

    The smallest group is the one that is said to move.
    """

    def __init__(self, before: MeasuredTree, branch: int, key: str) -> None:
        self.before, self.key = before, key
        a, b, c, d = groups = before.groups_at(branch)
        self.mover = mover = min(groups, key=lambda each: (len(each.taxa), each.taxa[0]))
        self.pairs = [
            sorted(pairing, key=lambda pair: mover not in pair)
            for pairing in (((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)))
        ]
        self.sisters = [other if one is mover else one for (one, other), _ in self.pairs]
        """The mover's, in each pairing."""
        self.means = [[mean_between(before.given, *pair) for pair in way] for way in self.pairs]
        self.sums = [
            Quantity.worked(f"sum:{key}:{option}", f"sum({name})", pair_sum(*self.means[option]))
            for option, name in enumerate(("now", "swap 1", "swap 2"))
        ]

    def partner(self, option: int) -> Subtree:
        """The group with which the mover trades places."""
        return self.sisters[3 - option]

    def weights(self, option: int) -> list[Quantity]:
        """None where they make no difference."""
        mover, old, new, third = self.mover, *(self.sisters[at] for at in (0, option, 3 - option))
        both = [
            weight_of([mover, old, third, new], "λ(now)"),
            weight_of([mover, new, third, old], "λ(new)"),
        ]
        return [] if all(map(is_even, both)) else both

    @remembered
    def change(self, option: int) -> Quantity:
        now, new, third = (self.sums[at] for at in (0, option, 3 - option))
        weights = self.weights(option)
        line = (
            formulas.change(now, new, third, *weights)
            if weights
            else formulas.even_change(now, new)
        )
        value = self.before.given.style.denoised(line.value)
        return Quantity(
            f"change:{self.key}:{option}", f"change(swap {option})", value, lambda: line
        )

    def label(self, option: int) -> str:
        if not option:
            return "Keep the tree"
        return f"Swap {self.mover.name} with {self.partner(option).name}"

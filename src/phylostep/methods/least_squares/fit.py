"""The fitted lengths of one tree, each with its worked line."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, Sum, Term
from phylostep.calculation.memory import briefly_remembered, remembered
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices, Numbers
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.methods.fitting.formulas import mean
from phylostep.methods.fitting.given import GivenDistances
from phylostep.methods.fitting.groups import Around, Subtree
from phylostep.methods.least_squares import formulas
from phylostep.methods.least_squares.engine import best_lengths, with_lengths

ORDINARY, FITCH_MARGOLIASH = "ordinary", "Fitch-Margoliash"
WEIGHTS = {ORDINARY: formulas.ordinary, FITCH_MARGOLIASH: formulas.fitch_margoliash}
MOST_EXACT_TAXA = {ORDINARY: 12, FITCH_MARGOLIASH: 7}
# Past this ratio of distances, their weights are too unequal for floats.
WIDEST_SPAN = 10**6


def unweighable_pair(matrix: DistanceMatrix) -> tuple[int, int] | None:
    """The closest pair, if it is too close for a weight of 1/d²."""
    apart = np.where(np.eye(len(matrix), dtype=bool), np.inf, matrix.values)
    a, b = divmod(int(apart.argmin()), len(matrix))
    return (a, b) if apart[a, b] * WIDEST_SPAN <= matrix.values.max() else None


class BestFit:
    """Branches go by the node below them, and are called b1, b2 and so on."""

    def __init__(self, tree: Tree, matrix: DistanceMatrix, weights: str) -> None:
        self.given = given = GivenDistances(matrix, MOST_EXACT_TAXA[weights])
        self.is_ordinary, self.weighted = weights == ORDINARY, WEIGHTS[weights]
        if not self.is_ordinary and (pair := unweighable_pair(matrix)):
            a, b = (matrix.labels[taxon] for taxon in pair)
            apart = matrix.values[pair]
            how = f"only {apart:g} apart, beside {matrix.values.max():g}" if apart else "0 apart"
            raise InputError(
                f'"{a}" and "{b}" are {how}, and Fitch-Margoliash weights divide by each distance.'
                " Leave one of them out, or use ordinary weights."
            )
        self.style = given.style
        if not self.is_ordinary:
            self.style = replace(given.style, prefers_fractions=False)
        self.own_tree = tree
        self.one: Term = Fraction(1) if given.style.is_exact else 1.0
        is_pair = ~np.eye(given.taxa, dtype=bool)
        self.weights: Numbers = np.zeros_like(given.numbers)
        self.weights[is_pair] = self.weighted(self.one, given.numbers[is_pair])
        self.tree = with_lengths(
            tree, self.denoised(best_lengths(tree, given.numbers, self.weights))
        )

    def denoised(self, values: Numbers) -> Numbers:
        return np.where(abs(values) <= self.style.noise, 0 * self.one, values)

    @remembered
    def branch(self, node: int) -> Quantity:
        length, derive = self.tree.lengths[node] or 0, partial(self._line, node)
        return Quantity(f"b:{node}", f"b{node + 1}", length, derive, branches=(node,))

    def _line(self, node: int) -> Term:
        around = self.around(node)
        return around.length() if around else self._balance(node)

    @remembered
    def side(self, node: int, is_below: bool) -> Subtree:
        taxa = np.array(self.tree.tips_below(node))
        if not is_below:
            taxa = np.setdiff1d(np.arange(self.given.taxa), taxa)
        return Subtree.of(f"{node}{'v' if is_below else '^'}", taxa, self.tree.labels)

    def sides(self, node: int) -> list[Subtree]:
        """Of a branch, the smaller first."""
        return sorted((self.side(node, True), self.side(node, False)), key=lambda s: len(s.taxa))

    @briefly_remembered
    def around(self, node: int) -> Around | None:
        """If a few means give its length: with ordinary weights, between forks in two."""
        tree, parent = self.tree, self.tree.parents[node]
        near = tree.children[node] or [node]
        sisters = [each for each in tree.children[parent] if each != node]
        is_top = parent == tree.root
        if not self.is_ordinary or len(near) > 2 or len(sisters) != (2 if is_top else 1):
            return None
        far = [self.side(each, True) for each in sisters]
        far += [] if is_top else [self.side(parent, False)]
        return Around(self.given, [*(self.side(each, True) for each in near), *far])

    @remembered
    def left_over(self, node: int, a: int, b: int) -> Quantity:
        a, b = sorted((a, b))
        others = [each for each in self.tree.path(a, b) if each != node]
        rest = sum(self.tree.lengths[each] or 0 for each in others)
        total = Sum.over("the other branches on its path", others, self.branch, rest)
        line = formulas.left_over(self.given.distance(a, b), total)
        key, name = f"left:{node}:{a}:{b}", self.given.named("left", a, b)
        return Quantity.worked(key, name, line, nodes=(a, b), branches=tuple(others))

    def left_overs(self, node: int, rows: Indices, columns: Indices) -> Numbers:
        """Not a number for the pairs whose paths do not use the branch."""
        below = self.side(node, True).taxa
        is_across = np.isin(rows, below)[:, None] != np.isin(columns, below)
        rest = self.paths[np.ix_(rows, columns)] - self.tree.lengths[node]
        return np.where(
            is_across, formulas.left_over(self.given.block(rows, columns), rest), np.nan
        )

    @cached_property
    def paths(self) -> Numbers:
        return self.tree.path_lengths()

    def weight_across(self, node: int) -> Term:
        one, other = self.sides(node)
        return self.weights[np.ix_(one.taxa, other.taxa)].sum()

    def _balance(self, node: int) -> Term:
        """Each length is the weighted mean of what the pairs that use it have left for it."""
        rows, columns = (side.taxa for side in self.sides(node))
        pairs, weight = len(rows) * len(columns), self.weight_across(node)

        def term(is_weight: bool, place: int) -> Term:
            a, b = rows.item(place // len(columns)), columns.item(place % len(columns))
            amount = 1 if is_weight else self.left_over(node, a, b)
            return self.weighted(amount, self.given.distance(a, b))

        weighted = self.weights[np.ix_(rows, columns)] * self.left_overs(node, rows, columns)
        words = "sum of what is left" if self.is_ordinary else "sum of left/d²"
        total = Sum(words, pairs, partial(term, False), weighted.sum())
        count: Expression = Sum("sum of 1/d²", pairs, partial(term, True), weight)
        if self.is_ordinary:
            count = Quantity(f"pairs:{pairs}", "pairs", pairs)
        return mean(total, count)

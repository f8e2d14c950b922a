"""BIONJ (Gascuel 1997): neighbor joining that also tracks how uncertain each distance is.

Nodes i and j are the pair, k is their new parent, and m is any other node.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import cast

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, Sum, Term
from phylostep.data.exact import Numbers
from phylostep.methods.joining.rule import Pair
from phylostep.methods.neighbor_joining.formulas import branch_length, divergence
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.rule import NeighborJoining
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.step import Step

VARIANCES = 1
EQUAL_WEIGHT = 0.5


def weight(sum_v_jm: Term, sum_v_im: Term, v_ij: Term, L: Term) -> Term:
    """λ, before it is held within 0 to 1"""
    return (1 + (sum_v_jm - sum_v_im) / ((L - 2) * v_ij)) / 2


def held(weight: Term) -> Term:
    return np.minimum(np.maximum(weight, 0), 1)


def distance_to_parent(d_im: Term, d_jm: Term, d_ik: Term, d_jk: Term, weight: Term) -> Term:
    """d(m,k)"""
    return weight * (d_im - d_ik) + (1 - weight) * (d_jm - d_jk)


def variance_to_parent(v_im: Term, v_jm: Term, v_ij: Term, weight: Term) -> Term:
    """v(m,k)"""
    return weight * v_im + (1 - weight) * v_jm - weight * (1 - weight) * v_ij


def _held_weight(sum_v_jm: Term, sum_v_im: Term, v_ij: Term, L: Term) -> Term:
    """Identical nodes give nothing to weigh. Leaving out their sums gives EQUAL_WEIGHT."""
    is_apart = v_ij != 0
    free = weight(sum_v_jm * is_apart, sum_v_im * is_apart, v_ij + (v_ij == 0), L)
    return Fraction(np.asarray(held(free)).item()) if isinstance(v_ij, Fraction) else held(free)


class Bionj(NeighborJoining):
    tables = 2
    # Dividing by a variance makes the fractions several times longer each round.
    most_exact_taxa = 7
    has_friendly_fractions = False

    def new_rows(self, pair: Pair) -> list[Numbers]:
        (d_im, v_im), (d_jm, v_jm), (d_ij, v_ij) = pair.left, pair.right, pair.between
        r_i, r_j = (divergence(row_sum, pair.active) for row_sum in pair.row_sums)
        d_ik, d_jk = branch_length(d_ij, r_i, r_j), branch_length(d_ij, r_j, r_i)
        is_other = pair.others.T != 0
        sum_v_jm, sum_v_im = (
            v.T[is_other].reshape(*is_other.shape[:-1], -1).sum(axis=-1) for v in (v_jm, v_im)
        )
        share = _held_weight(sum_v_jm, sum_v_im, v_ij, pair.active)
        return [
            distance_to_parent(d_im, d_jm, d_ik, d_jk, share),
            variance_to_parent(v_im, v_jm, v_ij, share),
        ]


class BionjWalk(NeighborJoiningWalk):
    title = "BIONJ"

    @property
    def round_steps(self) -> Sequence[Callable[[int], Step]]:
        *before, reduce = super().round_steps
        return *before, self.weigh, reduce

    def variance(self, a: int, b: int) -> Quantity:
        history = self.history
        a, b = sorted((a, b), key=history.places.__getitem__)
        key, name, round_ = f"v:{a}:{b}", self.named("v", a, b), max(a, b) - history.taxa
        if a == b or round_ < 0:
            value = self.distance(a, b).value
            return Quantity(key, name, value, meaning="starts equal to the distance", nodes=(a, b))
        derive = partial(self._new_variance, round_, min(a, b))
        return Quantity(key, name, history.entry(a, b, VARIANCES), derive, nodes=(a, b))

    def _new_variance(self, round_: int, other: int) -> Expression:
        i, j = self.pair(round_)
        variances = self.variance(i, other), self.variance(j, other), self.variance(i, j)
        return cast(Expression, variance_to_parent(*variances, self.weight(round_)))

    def _variance_sum(self, round_: int, node: int) -> Sum:
        others = self.history.active(round_)
        others = others[~np.isin(others, self.pair(round_))]
        return Sum(
            f"v from {self.names[node]} to the rest",
            len(others),
            lambda place: self.variance(node, int(others[place])),
            self.history.block(np.array([node]), others, VARIANCES).sum(),
        )

    def weight(self, round_: int) -> Quantity:
        i, j = self.pair(round_)
        sums = self._variance_sum(round_, j), self._variance_sum(round_, i)
        operands = *sums, self.variance(i, j), self.active_count(round_)
        value = _held_weight(*(operand.value for operand in operands))
        key = f"weight:{round_}"
        if self.variance(i, j).value == 0:
            return Quantity(key, "λ", value, meaning="the pair are identical, so count equally")
        free = weight(*operands)
        return Quantity(key, "λ", value, lambda: free if 0 <= free.value <= 1 else held(free))

    def new_distance(self, round_: int, other: int) -> Expression:
        i, j = self.pair(round_)
        distances = self.distance(i, other), self.distance(j, other)
        # A clamped branch is shown under the same key, with another value.
        branches = [self.unclamped_branch(node) for node in (i, j)]
        if self.clamp:
            branches = [replace(branch, key=f"unclamped {branch.key}") for branch in branches]
        d_ik, d_jk = branches
        return cast(Expression, distance_to_parent(*distances, d_ik, d_jk, self.weight(round_)))

    def variance_panel(self, round_: int) -> MatrixPanel:
        return replace(
            self.distance_panel(round_, title="Variances"),
            symbol="v",
            cell=self.variance,
            values=partial(self.history.block, table=VARIANCES),
        )

    def weigh(self, round_: int) -> Step:
        i, j = self.pair(round_)
        new = self.history.taxa + round_
        other = next(node for node in self.history.active(round_ + 1).tolist() if node != new)
        prose = (
            "A variance, v, says how uncertain a distance is. BIONJ trusts the more certain of the"
            f" pair more: {self.names[i]} gets the weight λ = ",
            self.weight(round_),
            f", and {self.names[j]} the rest. Plain neighbor joining always gives each a half.",
        )
        distances = self.distance_panel(round_, margins=self.margins(round_))
        return Step(
            "Weigh the pair",
            self.stage(round_),
            prose,
            (distances, self.variance_panel(round_), self.tree_panel(round_ + 1)),
            self.style,
            featured=(self.weight(round_), self.variance(new, other)),
            node_marks={i: "chosen", j: "chosen", new: "new"},
            distances=distances,
        )

"""The steps of BIONJ: those of neighbor joining, and one that weighs the pair."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, Sum
from phylostep.methods.bionj.formulas import (
    distance_to_parent,
    held,
    held_weight,
    variance_to_parent,
    weight,
)
from phylostep.methods.bionj.rule import VARIANCES
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.step import Step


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
        value = held_weight(*(operand.value for operand in operands))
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
        panels = distances, self.variance_panel(round_), self.tree_panel(round_ + 1)
        featured = self.weight(round_), self.variance(new, other)
        return self.joining_step(round_, "Weigh the pair", prose, panels, *featured)

"""UPGMA and its family by hand."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import ClassVar

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.data.exact import Number
from phylostep.methods.joining.exercise import JoiningExercise
from phylostep.methods.linkage import formulas
from phylostep.methods.linkage.lesson import LinkageWalk
from phylostep.methods.linkage.rule import Operands
from phylostep.methods.linkage.rules import LINKAGES
from phylostep.teaching.questions import ROUNDS_EARLY, Mistake, Question


def _rounded_early(quantity: Quantity) -> Iterator[Mistake]:
    assert quantity.derive
    expression, half = quantity.derive(), Fraction(1, 2)
    roundings = (
        lambda each: Fraction(math.floor(each.value + half)),
        lambda each: Fraction(math.floor(each.value)),
        lambda each: Fraction(math.floor(10 * each.value + half), 10),
    )
    answers = [evaluated(expression, rounding) for rounding in roundings]
    remedy = "Keep every number exactly as it stands in the table, and round only at the end."
    yield Mistake(ROUNDS_EARLY, answers, "rounded a number before using it", remedy)


class LinkageExercise(JoiningExercise):
    walk: LinkageWalk
    kinds: ClassVar = {
        "pair": "Picking the pair",
        "height": "Heights",
        "branch": "Branch lengths",
        "distance": "New distances",
    }
    asks_leaf_branches = False

    def stand_in(self, node: int) -> Number:
        ceiling = formulas.height(float(self.history.matrix.values.max()))
        length: Number = formulas.branch_length(ceiling, self.walk.height(node).value)
        return length

    def own_numbers(self, round_: int) -> Iterator[Number]:
        yield formulas.height(self.history.joins[round_].distance)

    def ask(self) -> Iterator[Question]:
        walk = self.walk
        for round_ in range(self.history.rounds):
            if self.others(round_):
                yield self._pick(round_)
            yield from self._heights(round_)
            new = self.history.taxa + round_
            sheet = self.sheet(partial(walk.reduce, round_), round_ + 1, picked=True)
            for other in self.others(round_):
                distance, name = walk.distance(new, other), self.names[other]
                prompt = (
                    f"Work out {distance.name}, from the new cluster {self.names[new]} to {name}."
                )
                mistakes = [*self._other_rules(round_, other), *_rounded_early(distance)]
                yield self.number(round_, "distance", name, prompt, distance, sheet, mistakes)

    def _pick(self, round_: int) -> Question:
        farthest = self.lowest(round_, lambda a, b: -self.history.entry(a, b))
        rule = (
            "Join the two clusters that are closest: the smallest number that is not on"
            " the diagonal."
        )
        return self.pick(
            round_,
            self.sheet(partial(self.walk.pick, round_), round_),
            "distances",
            self.walk.distance,
            rule,
            [Mistake("farthest pair", farthest, "picked the largest distance", rule)],
        )

    def _heights(self, round_: int) -> Iterator[Question]:
        walk, new = self.walk, self.history.taxa + round_
        step, pair, height = partial(walk.branches, round_), walk.pair(round_), walk.height(new)
        distance = self.history.joins[round_].distance
        remedy = "The distance runs up one branch and down the other, so the height is half of it."
        yield self.number(
            round_,
            "height",
            self.names[new],
            f"Work out {height.name}, the height at which {walk.pair_name(pair)} meet.",
            height,
            self.sheet(step, round_, picked=True),
            [
                Mistake("forgets to halve", [distance], "forgot to halve the distance", remedy),
                *_rounded_early(height),
            ],
        )
        sheet = self.sheet(step, round_ + 1, picked=True)
        for node in pair:
            branch, own = walk.branch(node), walk.height(node)
            if node < self.history.taxa and not self.asks_leaf_branches:
                # A leaf's branch is its parent's height, just given.
                continue
            mistakes = [
                Mistake(
                    "height as branch",
                    [height.value],
                    "gave the height instead of the branch",
                    f"The branch starts from {own.name}, not from 0, so take that away.",
                ),
                Mistake(
                    "forgets to halve",
                    [formulas.branch_length(distance, own.value)],
                    "used the distance instead of the height",
                    f"Start from {height.name}, which is half the distance.",
                ),
                *_rounded_early(branch),
            ]
            name = self.names[node]
            prompt = (
                f"Work out {branch.name}, the length of the branch from {name} up to"
                f" {self.names[new]}."
            )
            yield self.number(round_, "branch", name, prompt, branch, sheet, mistakes)

    def _other_rules(self, round_: int, other: int) -> Iterator[Mistake]:
        rule = self.walk.rule
        given = Operands(*(each.value for each in self.walk.operands(round_, other)))
        d_im, d_jm = given.d_im, given.d_jm
        remedy = f"Here a new distance is {rule.in_words}."
        own = rule.new_distance(given)
        seen = {own}
        for linkage in reversed(LINKAGES):
            answer = linkage.new_distance(given)
            if answer not in seen:
                seen.add(answer)
                is_any_mean_wrong = own in (d_im, d_jm) and answer not in (d_im, d_jm)
                cause = "took a mean" if is_any_mean_wrong else linkage.as_a_slip
                yield Mistake(f"rule of {linkage.name}", [answer], cause, remedy)
        yield Mistake(
            "forgets to halve", [d_im + d_jm], "added the distances and did not divide", remedy
        )
        swapped = rule.new_distance(given._replace(n_i=given.n_j, n_j=given.n_i))
        yield Mistake("swaps counts", [swapped], "swapped the two clusters' leaf counts", remedy)

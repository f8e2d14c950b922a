"""UPGMA and its family by hand."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import ClassVar

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.data.exact import Number
from phylostep.methods.joining.exercise import ANY_TIE, JoiningExercise
from phylostep.methods.joining.rounds import RoundTables, beside
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.linkage import formulas
from phylostep.methods.linkage.lesson import LinkageWalk
from phylostep.methods.linkage.rule import Operands
from phylostep.methods.linkage.rules import LINKAGES
from phylostep.stepping.step import Step
from phylostep.teaching.questions import ROUNDS_EARLY, Mistake
from phylostep.teaching.sheet import Blank, Sentence, SheetTable
from phylostep.teaching.ties import QuizAnswers

RULE = "Join the two clusters that are closest: the smallest number that is not on the diagonal."
HALF = "The distance runs up one branch and down the other, so the height is half of it."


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
    prompts: ClassVar = {
        "height": "Work out {number}, the height at which {pair} meet.",
        "branch": "Work out {number}, the length of the branch from {name} up to {new}.",
        "distance": "Work out {number}, from the new cluster {new} to {name}.",
    }
    about_picking = "distances", "the closest pair", RULE
    task = (
        "Build the tree. Each leaf starts as a cluster of n = 1 at height h = 0. In each round,"
        " join the closest clusters i, j into a new one, k, and find its distance to every"
        f" other cluster m. {ANY_TIE}"
    )
    asks_leaf_branches = False
    """A leaf's branch is its parent's height, which the student has just given."""

    def for_homework(self) -> LinkageExercise:
        return EveryBranchExercise(self.walk)

    def stand_in(self, node: int) -> Number:
        ceiling = formulas.height(float(self.history.matrix.values.max()))
        length: Number = formulas.branch_length(ceiling, self.walk.height(node).value)
        return length

    def own_numbers(self, round_: int) -> Iterator[Number]:
        yield formulas.height(self.history.joins[round_].distance)

    def before_the_pick(self, round_: int, plan: RoundTables) -> list[SheetTable]:
        nodes, style = plan.scores.nodes.tolist(), self.walk.style
        margins = {
            margin.symbol: [Blank(beside(margin, node).written(style)) for node in nodes]
            for margin in (plan.scores.margins if round_ else ())
        }
        return [self.distances(round_, "Distances d", margins)]

    def after_the_pick(self, round_: int) -> Iterator[Sentence]:
        new = self.history.taxa + round_
        (height,) = self.blanks(round_, "height", "h", {(new,): self.walk.height(new)})
        yield Sentence(["at height", height], "Height")
        yield from super().after_the_pick(round_)

    def branches(self, round_: int, symbol: str = "branch") -> list[Blank]:
        blanks = super().branches(round_, symbol)
        for at, node in enumerate(self.walk.pair(round_)):
            if node < self.history.taxa and not self.asks_leaf_branches:
                blanks[at] = Blank(blanks[at].answer)
        return blanks

    def step_for(self, round_: int, kind: str) -> Step:
        steps = {"pair": self.walk.pick, "distance": self.walk.reduce}
        return steps.get(kind, self.walk.branches)(round_)

    def mistakes(self, round_: int, kind: str, *nodes: int) -> Iterator[Mistake]:
        walk, new = self.walk, self.history.taxa + round_
        height, distance = walk.height(new), self.history.joins[round_].distance
        match kind:
            case "pair":
                farthest = self.lowest(round_, lambda a, b: -self.history.entry(a, b))
                yield Mistake("farthest pair", farthest, "picked the largest distance", RULE)
            case "height":
                yield Mistake("forgets to halve", [distance], "forgot to halve the distance", HALF)
                yield from _rounded_early(height)
            case "branch":
                own, cause = walk.height(*nodes), "gave the height instead of the branch"
                remedy = f"The branch starts from {own.name}, not from 0, so take that away."
                yield Mistake("height as branch", [height.value], cause, remedy)
                whole = formulas.branch_length(distance, own.value)
                cause = "used the distance instead of the height"
                remedy = f"Start from {height.name}, which is half the distance."
                yield Mistake("forgets to halve", [whole], cause, remedy)
                yield from _rounded_early(walk.branch(*nodes))
            case "distance":
                yield from self._other_rules(round_, *nodes)
                yield from _rounded_early(walk.distance(new, *nodes))

    def tie_safe(self) -> QuizAnswers:
        names, taxa = self.names, self.history.taxa

        def heights(way: JoiningWalk) -> QuizAnswers:
            paths = way.tree.path_lengths()
            return {
                f"The height at which {names[a]} and {names[b]} meet": formulas.height(paths[a, b])
                for a, b in combinations(range(taxa), 2)
                if a == 0 or b == a + 1
            }

        first: QuizAnswers = {"The height of the first join": self.walk.height(taxa).value}
        return first | self.safe_at_the_end(heights)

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
        cause = "added the distances and did not divide"
        yield Mistake("forgets to halve", [d_im + d_jm], cause, remedy)
        swapped = rule.new_distance(given._replace(n_i=given.n_j, n_j=given.n_i))
        yield Mistake("swaps counts", [swapped], "swapped the two clusters' leaf counts", remedy)


class EveryBranchExercise(LinkageExercise):
    asks_leaf_branches = True

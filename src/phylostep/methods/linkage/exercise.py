"""UPGMA and its family by hand."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import chain, combinations
from typing import ClassVar

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.data.exact import Number
from phylostep.methods.joining.exercise import (
    ANY_TIE,
    JoiningExercise,
    branch_lengths,
    named,
    placed,
)
from phylostep.methods.joining.rounds import RoundTables, beside
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.linkage import formulas
from phylostep.methods.linkage.lesson import LinkageWalk
from phylostep.methods.linkage.rule import Operands
from phylostep.methods.linkage.rules import LINKAGES
from phylostep.teaching.questions import ROUNDS_EARLY, ChoiceQuestion, Mistake, Question, Screen
from phylostep.teaching.sheet import Blank, Clause, SheetTable
from phylostep.teaching.ties import QuizAnswers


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

    def pick(self, round_: int, plan: RoundTables) -> tuple[ChoiceQuestion, str]:
        farthest = self.lowest(round_, lambda a, b: -self.history.entry(a, b))
        rule = (
            "Join the two clusters that are closest: the smallest number that is not on"
            " the diagonal."
        )
        screen = self.screen_of(partial(self.walk.pick, round_), round_)
        slips = [Mistake("farthest pair", farthest, "picked the largest distance", rule)]
        question = self.pick_from(round_, plan.scores, screen, "distances", rule, slips)
        return question, "the closest pair"

    def after_the_pick(self, round_: int) -> Iterator[Clause]:
        new, pair = self.names[self.history.taxa + round_], self.walk.pair(round_)
        (height,) = placed(round_, [self._height(round_)], [named("h", new)])
        yield Clause("Height", ["at height", height])
        names = (named("branch", each, new) for each in self.slots(round_, is_picked=True)[:2])
        blanks = placed(round_, (self._branch(round_, node) for node in pair), names)
        for at, node in enumerate(pair):
            if node < self.history.taxa and not self.asks_leaf_branches:
                blanks[at] = blanks[at]._replace(question=None)
        yield branch_lengths(*blanks)

    def _height(self, round_: int) -> Question:
        walk, new = self.walk, self.history.taxa + round_
        pair = walk.pair_name(walk.pair(round_))
        height, distance = walk.height(new), self.history.joins[round_].distance
        remedy = "The distance runs up one branch and down the other, so the height is half of it."
        whole = Mistake("forgets to halve", [distance], "forgot to halve the distance", remedy)
        return self.number(
            round_,
            "height",
            self.names[new],
            f"Work out {height.name}, the height at which {pair} meet.",
            height,
            self.screen_of(partial(walk.branches, round_), round_, picked=True),
            chain([whole], _rounded_early(height)),
        )

    def _branch(self, round_: int, node: int) -> Question:
        walk, new, name = self.walk, self.history.taxa + round_, self.names[node]
        branch, own, height = walk.branch(node), walk.height(node), walk.height(new)
        mistakes = [
            Mistake(
                "height as branch",
                [height.value],
                "gave the height instead of the branch",
                f"The branch starts from {own.name}, not from 0, so take that away.",
            ),
            Mistake(
                "forgets to halve",
                [formulas.branch_length(self.history.joins[round_].distance, own.value)],
                "used the distance instead of the height",
                f"Start from {height.name}, which is half the distance.",
            ),
        ]
        prompt = (
            f"Work out {branch.name}, the length of the branch from {name} up to {self.names[new]}."
        )
        screen = self.screen_of(partial(walk.branches, round_), round_ + 1, picked=True)
        slips = chain(mistakes, _rounded_early(branch))
        return self.number(round_, "branch", name, prompt, branch, screen, slips)

    def new_distance(self, round_: int, other: int, screen: Screen) -> Question:
        new, name = self.history.taxa + round_, self.names[other]
        distance = self.walk.distance(new, other)
        prompt = f"Work out {distance.name}, from the new cluster {self.names[new]} to {name}."
        slips = chain(self._other_rules(round_, other), _rounded_early(distance))
        return self.number(round_, "distance", name, prompt, distance, screen, slips)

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
        yield Mistake(
            "forgets to halve", [d_im + d_jm], "added the distances and did not divide", remedy
        )
        swapped = rule.new_distance(given._replace(n_i=given.n_j, n_j=given.n_i))
        yield Mistake("swaps counts", [swapped], "swapped the two clusters' leaf counts", remedy)


class EveryBranchExercise(LinkageExercise):
    asks_leaf_branches = True
